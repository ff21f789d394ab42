#pragma once

#include <cstdint>
#include <vector>

#include "corpus/vocabulary.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "lm/estimation/ngram_counter.hpp"

namespace pds {

/// The words of ContextParts that can each be counted in the spare memory. They cover the
/// vocabulary, unless the order is 1. The model does not depend on them.
std::vector<WordRange> plan_parts(const Vocabulary& vocabulary, int order, int threads);

struct KneserNeyMemory {
  /// Bytes that estimation holds beside the corpus: if none are spilled, and if all are that can
  /// be.
  std::uint64_t peak;
  std::uint64_t least;
  std::uint64_t model;   ///< Bytes of the finished model.
  std::uint64_t ngrams;  ///< Of all lengths.
  std::uint64_t in_largest_level;
};

/// A forecast for prose with these counts of words.
KneserNeyMemory forecast_kneser_ney_memory(const Vocabulary& vocabulary,
                                           const KneserNeySettings& settings);
/// About the memory of a process that counts one of so many shares of the words.
std::uint64_t forecast_counting_share(const Vocabulary& vocabulary,
                                      const KneserNeySettings& settings, int shares);

}  // namespace pds
