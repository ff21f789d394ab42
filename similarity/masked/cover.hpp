#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpus/corpus.hpp"

namespace pds {

/// Consecutive tokens of one sentence, and the occurrences among them that are taken as contexts.
struct Stretch {
  Position begin;
  Position end;
  /// Rising.
  std::vector<Position> slots;
};

/// Little text, in the order of the corpus, that holds `contexts` distinct contexts of each of the
/// `words`, or all that it has. Rare words choose first, at random, each occurrence with `window`
/// tokens a side. Other words in that text come free, up to twice as many, if they have half the
/// window.
std::vector<Stretch> cover_words(const Corpus& corpus, std::span<const WordId> words,
                                 std::uint32_t contexts, int window, std::uint64_t seed);

}  // namespace pds
