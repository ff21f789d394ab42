#include "eval/task.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pds {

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
  std::vector<std::string> names(kUniversalTags);
  for (int i = 0; i < kUniversalTags; ++i) names[i] = pos_name(static_cast<Pos>(i));
  std::vector<Pos> tags;
  for (const auto& text : settings.texts("pos", fallback)) {
    const auto name = std::ranges::find(names, to_lower(text), to_lower);
    if (name == names.end()) settings.fail("pos", unknown_name("tag", text, names));
    tags.push_back(*parse_pos(*name));
  }
  return tags;
}

}  // namespace pds
