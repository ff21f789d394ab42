// Whether `confidence` is as often right as it says, with WordNet as the judge.

#include <algorithm>

#include "eval/evaluation.hpp"
#include "eval/relations/judged_lists.hpp"

namespace pds {
namespace {

class CalibrationTask final : public Task {
 public:
  CalibrationTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        tags_(read_wordnet_tags(settings, {"VERB", "NOUN", "ADJ", "ADV"})),
        top_(settings.number<int>("top", 10, 1, PairFeatures::kListLength)),
        features_(read_features_path(settings)) {}

  SourcePaths sources() const override { return {"eval/relations/calibration_task.cpp"}; }
  std::string describe() const override { return fmt::format("{} top={}", name(), top_); }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    for (const Pos pos : tags_) {
      wordnets_.push_back(&evaluation.wordnet(pos));
      evaluation.add_to_fingerprint(pos_name(pos));
      evaluation.add_targets(pos);
    }
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    std::vector<Forecast> forecasts;
    std::string lines;
    for (std::size_t i = 0; i < tags_.size(); ++i)
      add_forecasts(JudgedLists(input, tags_[i]), *wordnets_[i], input, forecasts, lines);
    if (!features_.empty()) write_file(features_, lines);
    // Most neighbours are plainly no synonyms, which makes the error of all of them small.
    for (const auto& [least, metric] :
         {std::pair(0.0, "error"), std::pair(0.2, "error-above-0.2")}) {
      std::erase_if(forecasts,
                    [least = least](const Forecast& one) { return one.confidence < least; });
      if (forecasts.empty()) return;
      scores.measures.push_back({.id = {"ALL", name(), metric},
                                 .values = {calibration_error(forecasts)},
                                 .count = forecasts.size(),
                                 .lower_is_better = true});
    }
  }

 private:
  void add_forecasts(const JudgedLists& judged, const WordNet& wordnet, const TaskInput& input,
                     std::vector<Forecast>& forecasts, std::string& lines) const {
    const TargetSet& targets = judged.targets();
    const auto lemma = [&](TargetIndex word) {
      return std::string(input.vocabulary().lemma(targets.words[word]));
    };
    for (TargetIndex a = 0; a < targets.size(); ++a) {
      if (!wordnet.has(lemma(a))) continue;
      const GoldSets gold = wordnet.gold(lemma(a));
      const GoldOpposites opposites = wordnet.opposites(lemma(a));
      const auto& right = targets.pos == Pos::kAdj ? gold.neighbors : gold.synonyms;
      for (int rank = 0; rank < top_ && rank < std::ssize(judged.lists()[a]); ++rank) {
        const TargetIndex b = judged.lists()[a][rank].target;
        if (!wordnet.has(lemma(b))) continue;
        forecasts.push_back(
            {judged.of(a, b).confidence, std::ranges::binary_search(right, lemma(b))});
        // Of the long tail, a fit needs only a sample.
        if (features_.empty() || (rank >= 10 && (a + rank) % 16 != 0)) continue;
        const char* const opposite =
            !std::ranges::binary_search(opposites.indirect, lemma(b)) ? "0"
            : std::ranges::binary_search(opposites.direct, lemma(b)) || targets.pos == Pos::kAdj
                ? "1"
                : "-";
        judged.add_feature_line(fmt::format("- {} {:d}", opposite, forecasts.back().is_right), a, b,
                                lines);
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
