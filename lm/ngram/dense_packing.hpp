#pragma once

#include <optional>
#include <span>

#include "base/runtime.hpp"
#include "lm/ngram/dense_level.hpp"

namespace pds {

/// The same nodes in the dense layout. `keys` has one for each node. With `bits`, probabilities
/// and back-offs are each rounded to one of 2^bits values, and a back-off of 0 stays 0.
DenseLevel pack_dense_level(const TrieLevel& level, std::span<const SiblingKey> keys,
                            bool top_order, std::optional<int> bits, int threads,
                            Progress& progress);

}  // namespace pds
