#include "similarity/steps/hubness.hpp"

#include <cmath>
#include <numeric>

#include "similarity/neighbors.hpp"

namespace pds {
namespace {

class WithoutHubness final : public Similarity {
 public:
  WithoutHubness(std::unique_ptr<Similarity> plain, std::vector<float> hubness)
      : plain_(std::move(plain)), hubness_(std::move(hubness)) {}

  std::size_t size() const override { return plain_->size(); }
  bool covers(TargetIndex target) const override { return plain_->covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    plain_->score_rows(rows, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = scores.subspan(i * hubness_.size(), hubness_.size());
      for (std::size_t b = 0; b < row.size(); ++b) {
        row[b] = without_hubness(row[b], hubness_[rows[i]], hubness_[b]);
      }
    }
  }

 private:
  std::unique_ptr<Similarity> plain_;
  std::vector<float> hubness_;
};

float mean_score(std::span<const Neighbor> neighbors) {
  double sum = 0;
  for (const Neighbor& neighbor : neighbors) sum += neighbor.score;
  return neighbors.empty() ? 0 : static_cast<float>(sum / static_cast<double>(neighbors.size()));
}

}  // namespace

std::vector<float> hubness_of(const Similarity& similarity, std::size_t nearest,
                              const Runtime& runtime) {
  std::vector<TargetIndex> all(similarity.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<float> hubness;
  hubness.reserve(all.size());
  for (const auto& neighbors : nearest_neighbors(similarity, all, nearest, runtime)) {
    hubness.push_back(mean_score(neighbors));
  }
  return hubness;
}

void shrink_to_mean(std::span<float> hubness, float weight) {
  const auto mean = static_cast<float>(std::accumulate(hubness.begin(), hubness.end(), 0.0) /
                                       static_cast<double>(hubness.size()));
  for (float& r : hubness) r = std::lerp(mean, r, weight);
}

std::unique_ptr<Similarity> without_hubness(std::unique_ptr<Similarity> similarity,
                                            std::vector<float> hubness) {
  return std::make_unique<WithoutHubness>(std::move(similarity), std::move(hubness));
}

}  // namespace pds
