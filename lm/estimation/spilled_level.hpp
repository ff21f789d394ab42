#pragma once

#include "base/scratch.hpp"
#include "lm/ngram/plain_level.hpp"

namespace pds {

/// Packs a level in memory, and moves it to scratch files if it, or the `whole`, is too large to
/// hold.
inline TrieLevel pack_and_spill(const PlainLevel& plain, std::uint64_t whole,
                                const Runtime& runtime, Progress& progress) {
  constexpr std::uint64_t kMostPackedBytes = 11;
  require_memory(runtime, "the language model", kMostPackedBytes * plain.words.size(),
                 "use a lower order or a smaller corpus");
  TrieLevel level = pack_level(plain, runtime.threads, progress);
  level.spill(runtime, whole);
  return level;
}

}  // namespace pds
