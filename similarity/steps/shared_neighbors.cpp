#include "similarity/steps/shared_neighbors.hpp"

#include <cmath>
#include <numeric>

namespace pds {
namespace {

class WithSharedNeighbors final : public Similarity {
 public:
  WithSharedNeighbors(std::unique_ptr<Similarity> plain, std::vector<NeighborProfile> profiles)
      : plain_(std::move(plain)), profiles_(std::move(profiles)), holders_(profiles_.size()) {
    for (TargetIndex word = 0; word < profiles_.size(); ++word) {
      for (const Neighbor& neighbor : profiles_[word])
        holders_[neighbor.target].push_back({word, neighbor.score});
    }
  }

  std::size_t size() const override { return plain_->size(); }
  bool covers(TargetIndex target) const override { return plain_->covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    plain_->score_rows(rows, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = scores.subspan(i * profiles_.size(), profiles_.size());
      // Through the inverted index, a row's dot products touch only the words that share a
      // neighbour with it.
      for (const Neighbor& own : profiles_[rows[i]]) {
        for (const Neighbor& other : holders_[own.target])
          row[other.target] += own.score * other.score;
      }
    }
  }

 private:
  std::unique_ptr<Similarity> plain_;
  std::vector<NeighborProfile> profiles_;
  /// For each word, those whose profile has it.
  std::vector<std::vector<Neighbor>> holders_;
};

}  // namespace

std::vector<NeighborProfile> neighbor_profiles(const Similarity& similarity, std::size_t nearest,
                                               float weight, const Runtime& runtime) {
  std::vector<TargetIndex> all(similarity.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<NeighborProfile> profiles = nearest_neighbors(similarity, all, nearest, runtime);
  for (NeighborProfile& profile : profiles) {
    if (profile.empty()) continue;
    // Subtracting the best score keeps exp in range, and the cosine ignores the common factor.
    const float best = profile.front().score;
    float squares = 0;
    for (Neighbor& neighbor : profile) {
      neighbor.score = std::exp(neighbor.score - best);
      squares += neighbor.score * neighbor.score;
    }
    for (Neighbor& neighbor : profile) neighbor.score *= std::sqrt(weight / squares);
  }
  return profiles;
}

std::unique_ptr<Similarity> with_shared_neighbors(std::unique_ptr<Similarity> similarity,
                                                  std::vector<NeighborProfile> profiles) {
  return std::make_unique<WithSharedNeighbors>(std::move(similarity), std::move(profiles));
}

}  // namespace pds
