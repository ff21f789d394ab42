#include "similarity/steps/weighted_sum.hpp"

#include "similarity/steps/step.hpp"

namespace pds {
namespace {

class WeightedSum final : public Similarity {
 public:
  explicit WeightedSum(std::span<const Opinion> opinions)
      : opinions_(opinions.begin(), opinions.end()) {
    for (TargetIndex target = 0; target < opinions.front().scores->size(); ++target) {
      covered_.push_back(std::ranges::all_of(
          opinions, [&](const Opinion& opinion) { return opinion.scores->covers(target); }));
    }
  }

  std::size_t size() const override { return covered_.size(); }
  bool covers(TargetIndex target) const override { return covered_[target]; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    if (opinions_.size() == 1 && opinions_[0].weighting == Weighting{})
      return opinions_[0].scores->score_rows(rows, scores);
    std::vector<float> part(rows.size() * size());
    std::ranges::fill(scores.first(part.size()), 0.0F);
    for (const Opinion& opinion : opinions_) {
      opinion.scores->score_rows(rows, part);
      for (std::size_t i = 0; i < part.size(); ++i) scores[i] += opinion.weighting(part[i]);
    }
  }

 private:
  std::vector<Opinion> opinions_;
  std::vector<bool> covered_;
};

/// Each opinion has read its own keys, and stores a file of its own.
Step::Apply read_sum(SettingsReader& /*settings*/) {
  return [](Scoring& scoring) { scoring.scores = weighted_sum(scoring.opinions); };
}

void explain_sum(PairScoring& pair) {
  for (const auto& [name, weighting, score] : pair.opinions)
    pair.parts.emplace_back(name, weighting(score));
}

}  // namespace

std::unique_ptr<Similarity> weighted_sum(std::span<const Opinion> opinions) {
  return std::make_unique<WeightedSum>(opinions);
}

extern const Step kSumStep{"sum", read_sum, explain_sum};

}  // namespace pds
