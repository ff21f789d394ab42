#pragma once

#include <cstdint>
#include <span>

#include "base/runtime.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// `levels` are those of m - 2, m - 1 and m words, and `parent_suffixes` has the suffix of each
/// node of the second. For each node of the third, writes the node of its suffix (w2..wm) to
/// `suffixes`, and that node's place among its siblings to `ranks`. Either is left out if it is
/// empty.
void find_suffixes(std::span<const TrieLevel, 3> levels, std::span<const NodeId> parent_suffixes,
                   std::span<std::uint32_t> ranks, std::span<NodeId> suffixes, int threads,
                   Progress& progress);

}  // namespace pds
