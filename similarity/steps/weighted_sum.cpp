#include "similarity/steps/weighted_sum.hpp"

namespace pds {
namespace {

class WeightedSum final : public Similarity {
 public:
  explicit WeightedSum(std::vector<WeightedSimilarity> terms) : terms_(std::move(terms)) {
    for (TargetIndex target = 0; target < terms_.front().similarity->size(); ++target) {
      covered_.push_back(std::ranges::all_of(
          terms_, [&](const auto& term) { return term.similarity->covers(target); }));
    }
  }

  std::size_t size() const override { return covered_.size(); }
  bool covers(TargetIndex target) const override { return covered_[target]; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::vector<float> part(rows.size() * size());
    std::ranges::fill(scores.first(part.size()), 0.0F);
    for (const auto& [weighting, similarity] : terms_) {
      similarity->score_rows(rows, part);
      for (std::size_t i = 0; i < part.size(); ++i) scores[i] += weighting(part[i]);
    }
  }

 private:
  std::vector<WeightedSimilarity> terms_;
  std::vector<bool> covered_;
};

}  // namespace

std::unique_ptr<Similarity> weighted_sum(std::vector<WeightedSimilarity> terms) {
  auto& [weighting, first] = terms.front();
  if (terms.size() == 1 && weighting.weight == 1 && !weighting.logarithm) return std::move(first);
  return std::make_unique<WeightedSum>(std::move(terms));
}

}  // namespace pds
