// Whether `confidence` is as often right as it says, with WordNet as the judge.

#include <algorithm>

#include "eval/evaluation.hpp"
#include "eval/relations/judged_lists.hpp"

namespace pds {
namespace {

/// A listed pair, with what the wordnet says of it.
struct JudgedPair {
  Forecast forecast;
  bool are_antonyms;
  std::string_view kind;
};

/// Confidence can be right on the whole, and wrong for one of these.
constexpr std::string_view kKinds[] = {"rare", "middling", "common", "terms", "names"};

std::string_view kind_of(const Vocabulary& vocabulary, WordId a, WordId b) {
  const auto is_term = [&](WordId word) {
    return vocabulary.lemma(word).find('_') != std::string_view::npos;
  };
  if (vocabulary.pos(a) == Pos::kPropn) return "names";
  if (is_term(a) || is_term(b)) return "terms";
  const std::uint64_t uses = std::min(vocabulary.count(a), vocabulary.count(b));
  return uses < 20 ? "rare" : uses < 100 ? "middling" : "common";
}

/// WordNet has names among its nouns.
Pos wordnet_tag(Pos pos) {
  return pos == Pos::kPropn ? Pos::kNoun : pos;
}

class CalibrationTask final : public Task {
 public:
  CalibrationTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        tags_(read_tags(settings, {"VERB", "NOUN", "ADJ", "ADV"})),
        top_(settings.number<int>("top", 10, 1, PairFeatures::kListLength)),
        features_(read_features_path(settings)) {
    if (!std::ranges::all_of(tags_, wordnet_covers, wordnet_tag))
      settings.fail("pos", "WordNet has only VERB, NOUN, PROPN, ADJ and ADV");
  }

  SourcePaths sources() const override { return {"eval/relations/calibration_task.cpp"}; }
  std::string describe() const override { return fmt::format("{} top={}", name(), top_); }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    for (const Pos pos : tags_) {
      wordnets_.push_back(&evaluation.wordnet(wordnet_tag(pos)));
      evaluation.add_to_fingerprint(pos_name(pos));
      evaluation.add_targets(pos);
    }
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    std::vector<JudgedPair> pairs;
    std::string lines;
    for (std::size_t i = 0; i < tags_.size(); ++i)
      add_pairs(JudgedLists(input, tags_[i]), *wordnets_[i], input.vocabulary(), pairs, lines);
    if (!features_.empty()) write_file(features_, lines);
    add_error("error", pairs, "", scores);
    // Most neighbours are plainly no synonyms, which makes the error of all of them small.
    std::erase_if(pairs, [](const JudgedPair& pair) { return pair.forecast.confidence < 0.2; });
    add_error("error-above-0.2", pairs, "", scores);
    for (const std::string_view kind : kKinds)
      add_error(fmt::format("error-above-0.2:{}", kind), pairs, kind, scores);
    // What a synonyms file has by default.
    std::erase_if(pairs, [](const JudgedPair& pair) { return pair.forecast.confidence < 0.4; });
    if (pairs.empty()) return;
    const auto add_share = [&](const char* metric, bool is_fault, auto holds) {
      scores.measures.push_back(
          {.id = {"ALL", name(), metric},
           .values = {static_cast<double>(std::ranges::count_if(pairs, holds)) /
                      static_cast<double>(pairs.size())},
           .count = pairs.size(),
           .lower_is_better = is_fault});
    };
    add_share("right-above-0.4", false,
              [](const JudgedPair& pair) { return pair.forecast.is_right; });
    add_share("antonyms-above-0.4", true, &JudgedPair::are_antonyms);
  }

 private:
  /// Of the pairs of one kind, or of all if it is empty.
  void add_error(const std::string& metric, std::span<const JudgedPair> pairs,
                 std::string_view kind, Scores& scores) const {
    std::vector<Forecast> forecasts;
    for (const JudgedPair& pair : pairs) {
      if (kind.empty() || pair.kind == kind) forecasts.push_back(pair.forecast);
    }
    if (forecasts.empty()) return;
    scores.measures.push_back({.id = {"ALL", name(), metric},
                               .values = {calibration_error(forecasts)},
                               .count = forecasts.size(),
                               .lower_is_better = true});
  }

  void add_pairs(const JudgedLists& judged, const WordNet& wordnet, const Vocabulary& vocabulary,
                 std::vector<JudgedPair>& pairs, std::string& lines) const {
    const TargetSet& targets = judged.targets();
    for (TargetIndex a = 0; a < targets.size(); ++a) {
      const std::string_view word = vocabulary.lemma(targets.words[a]);
      if (!wordnet.has(word)) {
        if (!features_.empty()) judged.add_lines_of_like_terms(a, lines);
        continue;
      }
      const GoldSets gold = wordnet.gold(word);
      const GoldOpposites opposites = wordnet.opposites(word);
      const auto& right = targets.pos == Pos::kAdj ? gold.neighbors : gold.synonyms;
      for (int rank = 0; rank < top_ && rank < std::ssize(judged.lists()[a]); ++rank) {
        const TargetIndex b = judged.lists()[a][rank].target;
        const std::string_view other = vocabulary.lemma(targets.words[b]);
        const std::string_view kind = kind_of(vocabulary, targets.words[a], targets.words[b]);
        // A wordnet has a term or a name mostly because it is a synonym of something. To judge only
        // those that it has would flatter all the others.
        const bool is_telling =
            (targets.pos == Pos::kPropn || other.find('_') != std::string_view::npos) &&
            !judged.are_variants(a, b);
        if (!wordnet.has(other) && !is_telling) continue;
        const auto is_in = [&](const auto& set) { return std::ranges::binary_search(set, other); };
        const bool are_antonyms =
            is_in(targets.pos == Pos::kAdj ? opposites.indirect : opposites.direct);
        pairs.push_back({{judged.of(a, b).confidence, is_in(right)}, are_antonyms, kind});
        // Of the long tail, a fit needs only a sample.
        if (features_.empty() || (rank >= 10 && (a + rank) % 16 != 0)) continue;
        const char* const opposite = are_antonyms ? "1" : is_in(opposites.indirect) ? "-" : "0";
        judged.add_feature_line(fmt::format("- {} {:d}", opposite, is_in(right)), a, b, lines);
      }
    }
  }

  std::vector<Pos> tags_;
  int top_;
  std::filesystem::path features_;
  std::vector<const WordNet*> wordnets_;
};

}  // namespace

std::unique_ptr<Task> make_calibration_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<CalibrationTask>(name, settings);
}

}  // namespace pds
