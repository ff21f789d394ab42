#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "similarity/dense/dense_rows.hpp"

namespace pds {

/// A row for each of the `senses`, for nearest_centres. `given` has, for each of the `uses`, the
/// sense from 0 of which it is an example, if it is one. Every sense needs an example.
DenseRows centres_from_examples(const DenseRows& uses,
                                std::span<const std::optional<std::size_t>> given,
                                std::size_t senses);

}  // namespace pds
