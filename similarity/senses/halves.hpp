#pragma once

#include <cstddef>
#include <vector>

#include "similarity/dense/dense_rows.hpp"

namespace pds {

/// 0 or 1 for each of at least one use: its side along the direction in which the uses differ most,
/// bettered by k-means. Uses that do not differ are all on one side.
std::vector<std::size_t> halves_of(const DenseRows& uses);

}  // namespace pds
