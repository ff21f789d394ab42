#pragma once

#include <span>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "lm/estimation/memory_plan.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

struct CountedParts;

/// The interpolated Kneser-Ney model of a corpus, with the corpus's vocabulary. An order whose
/// discounts cannot be estimated gets 0.5, 1 and 1.5, and a warning.
LanguageModel estimate_kneser_ney(const Corpus& corpus, const KneserNeySettings& settings,
                                  const Runtime& runtime = {});
/// The same, in the parts that the caller chooses.
LanguageModel estimate_in_parts(const Corpus& corpus, const KneserNeySettings& settings,
                                std::span<const WordRange> parts, const Runtime& runtime);
/// The same, from the parts of all the words, which are counted already.
LanguageModel estimate_from_counts(const Corpus& corpus, const KneserNeySettings& settings,
                                   CountedParts counted, const Runtime& runtime);

}  // namespace pds
