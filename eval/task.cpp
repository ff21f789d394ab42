#include "eval/task.hpp"

#include <algorithm>

namespace pds {

const TargetSet& TaskInput::targets(Pos pos) const {
  return *std::ranges::find(context.targets, pos, &TargetSet::pos);
}

const Similarity& TaskInput::similarity(Pos pos) const {
  return *similarities[&targets(pos) - context.targets.data()];
}

void add_f1(Scores& scores, MeasureId id, const Findings& found, std::size_t items) {
  const auto add = [&](const char* metric, std::size_t part, std::size_t whole) {
    id.metric = metric;
    scores.measures.push_back(
        {.id = id,
         .values = {whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole)},
         .count = items});
  };
  add("F1", 2 * found.right, found.given + found.gold);
  add("precision", found.right, found.given);
  add("recall", found.right, found.gold);
}

std::vector<Pos> read_tags(SettingsReader& settings, const std::vector<std::string>& fallback) {
  std::vector<Pos> tags;
  for (const auto& text : settings.texts("pos", fallback))
    tags.push_back(settings.blame("pos", [&] { return parse_typed_pos(text); }));
  return tags;
}

std::vector<Pos> read_wordnet_tags(SettingsReader& settings,
                                   const std::vector<std::string>& fallback) {
  std::vector<Pos> tags = read_tags(settings, fallback);
  if (!std::ranges::all_of(tags, wordnet_covers))
    settings.fail("pos", "WordNet has only VERB, NOUN, ADJ and ADV");
  return tags;
}

}  // namespace pds
