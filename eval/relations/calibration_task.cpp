// Whether `confidence` is as often right as it says, with WordNet as the judge.

#include <cmath>

#include "corpus/languages/language.hpp"
#include "eval/evaluation.hpp"
#include "eval/relations/judged_lists.hpp"

namespace pds {
namespace {

struct Forecast {
  double confidence;
  bool is_right;
};

/// The mean distance between the confidence and the share that is right, over ten bins of equal
/// width, each weighted by its size (Naeini et al. 2015).
double calibration_error(std::span<const Forecast> forecasts) {
  std::array<double, 10> excess{};
  for (const auto [confidence, is_right] : forecasts)
    excess[std::min<std::size_t>(9, static_cast<std::size_t>(confidence * 10))] +=
        confidence - (is_right ? 1 : 0);
  double error = 0;
  for (const double of_bin : excess)
    error += std::abs(of_bin) / static_cast<double>(forecasts.size());
  return error;
}

class CalibrationTask final : public Task {
 public:
  CalibrationTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        tags_(read_tags(settings, {"VERB", "NOUN", "ADJ", "ADV"})),
        top_(settings.number<int>("top", 10, 1, PairFeatures::kListLength)),
        features_(read_features_path(settings)) {
    if (tags_.empty() || !std::ranges::all_of(tags_, wordnet_covers))
      settings.fail("pos", "WordNet has only VERB, NOUN, ADJ and ADV");
  }

  SourcePaths sources() const override { return {"eval/relations/calibration_task."}; }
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
      return std::string(input.context.corpus.vocabulary().lemma(targets.words[word]));
    };
    for (TargetIndex a = 0; a < targets.size(); ++a) {
      if (!wordnet.has(lemma(a))) continue;
      const GoldSets gold = wordnet.gold(lemma(a));
      const auto& right = targets.pos == Pos::kAdj ? gold.neighbors : gold.synonyms;
      for (int rank = 0; rank < top_ && rank < std::ssize(judged.lists()[a]); ++rank) {
        const TargetIndex b = judged.lists()[a][rank].target;
        if (!wordnet.has(lemma(b))) continue;
        forecasts.push_back(
            {judged.of(a, b).confidence, std::ranges::binary_search(right, lemma(b))});
        // Of the long tail, a fit needs only a sample.
        if (features_.empty() || (rank >= 10 && (a + rank) % 16 != 0)) continue;
        const Antonymy known =
            input.context.corpus.language().antonymy(lemma(a), lemma(b), targets.pos);
        const char* const opposite = known == Antonymy::kNone                                 ? "0"
                                     : known == Antonymy::kDirect || targets.pos == Pos::kAdj ? "1"
                                                                                              : "-";
        lines += judged.feature_line(fmt::format("- {} {:d}", opposite, forecasts.back().is_right),
                                     a, b);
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
