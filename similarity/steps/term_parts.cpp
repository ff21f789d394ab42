#include "similarity/steps/term_parts.hpp"

#include <algorithm>
#include <limits>

#include "similarity/neighbors.hpp"

namespace pds {
namespace {

/// A part earns its place among so many nearest, or among the nearest hundredth if that is fewer.
constexpr std::size_t kNearestForPart = 10;
constexpr std::size_t kTargetsForEachNearest = 100;

class WithoutBarred final : public Similarity {
 public:
  WithoutBarred(std::unique_ptr<Similarity> plain, BarredNeighbors barred)
      : plain_(std::move(plain)), barred_(std::move(barred)) {}

  std::size_t size() const override { return plain_->size(); }
  bool covers(TargetIndex target) const override { return plain_->covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    plain_->score_rows(rows, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const TargetIndex b : barred_[rows[i]])
        scores[i * size() + b] = -std::numeric_limits<float>::infinity();
    }
  }

 private:
  std::unique_ptr<Similarity> plain_;
  BarredNeighbors barred_;
};

}  // namespace

BarredNeighbors parts_to_bar(const TargetSet& targets, const Terms& terms,
                             const Similarity* by_contexts, const Runtime& runtime) {
  std::vector<TargetIndex> wholes;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    if (terms.table.is_term(targets.words[target])) wholes.push_back(target);
  }
  std::vector<std::vector<Neighbor>> nearest(wholes.size());
  const std::size_t top = std::min(kNearestForPart, targets.size() / kTargetsForEachNearest);
  if (by_contexts != nullptr && top > 0)
    nearest = nearest_neighbors(*by_contexts, wholes, top, runtime);

  const std::vector<std::vector<WordId>> parts = parts_of_terms(terms);
  BarredNeighbors barred(targets.size());
  for (std::size_t i = 0; i < wholes.size(); ++i) {
    for (const WordId word : parts[targets.words[wholes[i]] - terms.table.first]) {
      const auto part = targets.index_of(word);
      if (!part) continue;
      barred[*part].push_back(wholes[i]);
      if (std::ranges::count(nearest[i], *part, &Neighbor::target) == 0)
        barred[wholes[i]].push_back(*part);
    }
  }
  return barred;
}

std::unique_ptr<Similarity> without_barred(std::unique_ptr<Similarity> similarity,
                                           BarredNeighbors barred) {
  return std::make_unique<WithoutBarred>(std::move(similarity), std::move(barred));
}

}  // namespace pds
