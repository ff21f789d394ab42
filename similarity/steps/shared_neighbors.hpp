#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "similarity/neighbors.hpp"

// Words that are alike have the same neighbours. With s a score on the scale of a logarithm,
//
//     s'(a, b) = s(a, b) + weight * cos(n_a, n_b)
//
// where n_a(x) is exp s(a, x) for the nearest neighbours x of a, and 0 for every other word.
namespace pds {

/// n_a, scaled so that the dot product of two is their whole term.
using NeighborProfile = std::vector<Neighbor>;

std::vector<NeighborProfile> neighbor_profiles(const Similarity& similarity, std::size_t nearest,
                                               float weight, const Runtime& runtime);

std::unique_ptr<Similarity> with_shared_neighbors(std::unique_ptr<Similarity> similarity,
                                                  std::vector<NeighborProfile> profiles);

}  // namespace pds
