#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/runtime.hpp"
#include "similarity/dense/dense_rows.hpp"
#include "similarity/neighbors.hpp"

namespace pds {

/// So many neighbours of each word shape its vector.
inline constexpr std::size_t kEmbeddedNeighbors = 100;

/// A row of length 1 for each list, such that the cosines rank a word's neighbours as its list
/// does. The lists are best first, and their scores may be on any scale. Rows from different seeds
/// are unrelated.
DenseRows vectors_of_lists(std::span<const std::vector<Neighbor>> lists, std::size_t dimensions,
                           std::uint64_t seed, const Runtime& runtime);

/// About the memory that it takes.
std::uint64_t list_vector_bytes(std::size_t lists, std::size_t dimensions);

}  // namespace pds
