#include "similarity/senses/halves.hpp"

#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/senses/clustering.hpp"

namespace pds {

std::vector<std::size_t> halves_of(const DenseRows& uses) {
  constexpr int kRounds = 20;
  std::vector<std::size_t> sides(uses.size());
  const DenseRows mean = means_by_label(uses, sides, 1);
  // The power method, on the uses less their mean.
  std::vector<float> direction(uses.row(0).begin(), uses.row(0).end());
  for (int round = 0; round < kRounds; ++round) {
    const float middle = dot(mean.row(0), direction);
    std::vector<float> next(uses.width());
    for (std::size_t use = 0; use < uses.size(); ++use) {
      const float place = dot(uses.row(use), direction) - middle;
      sides[use] = place > 0 ? 1 : 0;
      for (std::size_t i = 0; i < next.size(); ++i) next[i] += place * uses[use][i];
    }
    scale_to_length(next);
    direction = next;
  }
  for (int round = 0; round < kRounds; ++round) {
    DenseRows centres = means_by_label(uses, sides, 2);
    for (const std::size_t side : {0, 1}) scale_to_length(centres.row(side));
    sides = nearest_centres(uses, centres);
  }
  return sides;
}

}  // namespace pds
