#pragma once

#include <cstdint>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// The interpolated Kneser-Ney model of a corpus, with the corpus's vocabulary. An order whose
/// discounts cannot be estimated gets 0.5, 1 and 1.5, and a warning. Throws at the start, with
/// the amount needed, if the work does not fit in `runtime.memory`.
LanguageModel estimate_kneser_ney(const Corpus& corpus, const KneserNeySettings& settings,
                                  const Runtime& runtime = {});

struct KneserNeyMemory {
  std::uint64_t peak;    ///< Bytes held during estimation, besides the corpus.
  std::uint64_t model;   ///< Bytes of the finished model.
  std::uint64_t ngrams;  ///< Of all lengths.
};

/// A forecast for prose of `tokens` tokens, sentence boundaries included.
KneserNeyMemory forecast_kneser_ney_memory(std::uint64_t tokens, const KneserNeySettings& settings);

}  // namespace pds
