#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "corpus/corpus.hpp"

namespace pds {

/// The places of the contexts that stand for each of some words: C_a of equation 3.
struct ContextSample {
  /// Where each word's positions start, then their end.
  std::vector<std::uint64_t> starts;
  /// Rising for each word.
  BigVector<Position> positions;

  std::span<const Position> of(std::size_t word_index) const {
    return std::span(positions).subspan(starts[word_index],
                                        starts[word_index + 1] - starts[word_index]);
  }
  /// A group for each of the `words` that were sampled. The groups point into this.
  std::vector<Group> groups(std::span<const WordId> words) const {
    std::vector<Group> all;
    for (std::size_t i = 0; i < words.size(); ++i) all.push_back({words[i], of(i)});
    return all;
  }
};

/// For each of the distinct `words`, up to `most` of its occurrences, drawn uniformly without
/// replacement. A word's sample depends only on the corpus, the word, `most` and `seed`.
ContextSample sample_contexts(const Corpus& corpus, std::span<const WordId> words,
                              std::uint32_t most, std::uint64_t seed, int threads = 1);

/// The positions in an order that depends only on them and on `seed`.
std::vector<Position> shuffled(std::span<const Position> positions, std::uint64_t seed);

/// A hash of the three tokens on each side. Occurrences that share it have the same context.
std::uint64_t context_identity(std::span<const WordId> tokens, Position at);

}  // namespace pds
