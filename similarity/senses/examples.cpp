#include "similarity/senses/examples.hpp"

#include <algorithm>
#include <vector>

#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {

DenseRows centres_from_examples(const DenseRows& uses,
                                std::span<const std::optional<std::size_t>> given,
                                std::size_t senses) {
  std::vector<std::size_t> labels;
  for (const auto& sense : given) labels.push_back(sense.value_or(senses));
  const DenseRows means = means_by_label(uses, labels, senses + 1);
  DenseRows centres(senses, uses.width());
  for (std::size_t sense = 0; sense < senses; ++sense) {
    std::ranges::copy(means.row(sense), centres[sense]);
    scale_to_length(centres.row(sense));
  }
  return centres;
}

}  // namespace pds
