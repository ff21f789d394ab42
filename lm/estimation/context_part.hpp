#pragma once

#include <cstdint>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "lm/estimation/discounts.hpp"
#include "lm/estimation/ngram_counter.hpp"

namespace pds {

/// An n-gram that stays in the model, or the pruned n-grams of one context together.
struct TalliedNgram {
  static constexpr WordId kPruned = (1U << 31) - 1;

  WordId last_word : 31;
  std::uint32_t starts_context : 1;
  /// The adjusted count. Interpolation leaves the bits of the context's log10 back-off here.
  std::uint32_t count;
  /// The place of its suffix among the part's shorter n-grams, or for a bigram its last word.
  /// Interpolation leaves the bits of its probability here.
  std::uint32_t suffix;
};

/// What all parts add up.
struct Tallies {
  /// By length.
  std::vector<CountsOfCounts> counts_of_counts;
  std::vector<std::uint64_t> kept;
  /// For each word, the distinct words seen on its left.
  std::vector<std::uint32_t> left_words;
};

/// The n-grams of two words or more whose last word but one lies in a range. With each n-gram, such
/// a part holds the others of its context, its extensions to the left and, from three words on, its
/// suffix. So it is counted and interpolated without any other part.
struct ContextPart {
  WordRange words;
  /// By length, each in the trie's order. A pruned context has none.
  std::vector<BigVector<TalliedNgram>> ngrams;
};

/// Parts in the order of their words, and their tallies.
struct CountedParts {
  /// None yet, of a model of this order over so many words.
  CountedParts(int order, std::size_t words);
  /// Adds those of the words that follow.
  void append(CountedParts later);

  Tallies tallies;
  std::vector<ContextPart> parts;
};

ContextPart count_part(const Corpus& corpus, WordRange words, const KneserNeySettings& settings,
                       Tallies& tallies, const Runtime& runtime, Progress& progress);

}  // namespace pds
