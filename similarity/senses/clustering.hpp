#pragma once

#include "similarity/senses/use_space.hpp"

namespace pds {

/// A row of length 1 for each sense of a word, the commonest first. It makes a dozen clusters of
/// the `uses`, of which there is at least one, and then merges those that are small, or whose
/// profiles differ by no more than `least_difference`, as 1 less their cosine.
DenseRows sense_centres(const DenseRows& uses, double least_difference);

/// For each use, the centre that has the highest dot product with it.
std::vector<std::size_t> nearest_centres(const DenseRows& uses, const DenseRows& centres);

}  // namespace pds
