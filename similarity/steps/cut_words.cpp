// A pretrained model knows little of a word that it cuts into pieces. So in a pair with such a
// word, a share of the model's opinion, which leads, is replaced by the other opinions, which are
// from scratch.

#include <cmath>
#include <limits>

#include "similarity/slot_models/slot_model.hpp"
#include "similarity/steps/hubness.hpp"
#include "similarity/steps/step.hpp"

namespace pds {
namespace {

/// A cut word has a *level*: how much higher near neighbours score from scratch than by the model.
/// A whole word has this in its place.
constexpr float kWholeWord = std::numeric_limits<float>::quiet_NaN();

struct Exchange {
  float share;
  /// That with which the score from scratch comes, and which its share does not have.
  float scratch_weight;

  /// What a pair gains or loses by it.
  float gain(float level_a, float level_b, float pretrained, float scratch) const {
    const float level = std::fmax(level_a, level_b);
    return std::isnan(level) ? 0 : share * (scratch / scratch_weight - level - pretrained);
  }
};

class WithCutWords final : public Similarity {
 public:
  WithCutWords(const Scoring& scoring, Exchange exchange)
      : pretrained_(weighted_sum(std::span(scoring.opinions).first(1))),
        scratch_(weighted_sum(std::span(scoring.opinions).subspan(1))),
        exchange_(exchange) {
    const auto of_near_neighbors = [&](const Similarity& similarity) {
      return Hubness(nearest_neighbors(similarity, 10, scoring.runtime)).mean;
    };
    const float level =
        of_near_neighbors(*scratch_) / exchange.scratch_weight - of_near_neighbors(*pretrained_);
    const auto model = scoring.model();
    for (const WordId word : scoring.targets.words)
      levels_.push_back(model->cuts(word) ? level : kWholeWord);
    scoring.store("cut.levels", levels_, kWholeWord);
    scoring.store_whole("cut.weights", std::span(&exchange_, 1));
  }

  std::size_t size() const override { return levels_.size(); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::vector<float> scratch(rows.size() * size());
    pretrained_->score_rows(rows, scores);
    scratch_->score_rows(rows, scratch);
    for (std::size_t i = 0, at = 0; i < rows.size(); ++i) {
      for (std::size_t b = 0; b < size(); ++b, ++at) {
        scores[at] +=
            scratch[at] + exchange_.gain(levels_[rows[i]], levels_[b], scores[at], scratch[at]);
      }
    }
  }

 private:
  std::unique_ptr<Similarity> pretrained_;
  std::unique_ptr<Similarity> scratch_;
  Exchange exchange_;
  std::vector<float> levels_;
};

Step::Apply read_cut_words(SettingsReader& settings) {
  const Exchange exchange{
      static_cast<float>(settings.number("cut.share", 0.0, 0.0, 1.0)),
      static_cast<float>(settings.number("scratch.weight", 0.0, 0.0, kMaxWeight))};
  if (exchange.share == 0 || exchange.scratch_weight == 0) return {};
  return
      [=](Scoring& scoring) { scoring.scores = std::make_unique<WithCutWords>(scoring, exchange); };
}

void explain_cut_words(PairScoring& pair) {
  const auto [of_a, of_b] = pair.stored<float>("cut.levels");
  if (of_a.empty()) return;
  double scratch = 0;
  for (const auto& [name, value] : std::span(pair.parts).subspan(1)) scratch += value;
  const float gain = pair.index.read_value<Exchange>("cut.weights")
                         .gain(of_a[0], of_b[0], static_cast<float>(pair.parts[0].second),
                               static_cast<float>(scratch));
  if (gain != 0) pair.parts.emplace_back("cut", gain);
}

}  // namespace

extern const Step kCutWordsStep{"cut", read_cut_words, explain_cut_words};

}  // namespace pds
