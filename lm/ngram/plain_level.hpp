#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// A level of the trie while it is being made: one element a node, in the trie's order.
struct PlainLevel {
  BigVector<WordId> words;
  BigVector<float> log10_probabilities;
  BigVector<float> log10_backoffs;        ///< Empty on the top order.
  BigVector<std::uint32_t> child_counts;  ///< Empty on the top order.
  BigVector<std::uint8_t> implied;        ///< May be empty if none is.
};

/// Packs every field into the fewest bits that lose nothing.
TrieLevel pack_level(const PlainLevel& plain, int threads, Progress& progress);

}  // namespace pds
