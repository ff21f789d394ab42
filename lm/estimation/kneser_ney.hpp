#pragma once

#include <cstdint>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "lm/estimation/memory_plan.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// The interpolated Kneser-Ney model of a corpus, with the corpus's vocabulary. An order whose
/// discounts cannot be estimated gets 0.5, 1 and 1.5, and a warning. What does not fit in
/// `runtime.memory` goes to scratch files, and the model is the same.
LanguageModel estimate_kneser_ney(const Corpus& corpus, const KneserNeySettings& settings,
                                  const Runtime& runtime = {});
/// The same, in the parts that the caller chooses.
LanguageModel estimate_by_plan(const Corpus& corpus, const KneserNeySettings& settings,
                               const EstimationPlan& plan, const Runtime& runtime);

struct KneserNeyMemory {
  std::uint64_t peak;    ///< Bytes that estimation holds beside the corpus, if none are spilled.
  std::uint64_t model;   ///< Bytes of the finished model.
  std::uint64_t ngrams;  ///< Of all lengths.
  std::uint64_t in_largest_level;
};

/// A forecast for prose of `tokens` tokens, sentence boundaries included.
KneserNeyMemory forecast_kneser_ney_memory(std::uint64_t tokens, const KneserNeySettings& settings);
/// What counting takes at the least, beside the corpus.
std::uint64_t least_counting_bytes(const Vocabulary& vocabulary, int threads);

}  // namespace pds
