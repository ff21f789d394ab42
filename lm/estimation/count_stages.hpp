#pragma once

#include <vector>

#include "base/stages/stage.hpp"
#include "lm/estimation/context_part.hpp"
#include "lm/estimation/kneser_ney.hpp"

namespace pds {

/// The counting of a model's n-grams as tasks "counts/N", up to so many `shares`. Each counts the
/// ContextParts of a range of words. There are none for fewer than two shares. The corpus and the
/// cache must outlive the stages.
std::vector<StagePointer<CountedParts>> count_stages(const Corpus& corpus,
                                                     const KneserNeySettings& settings, int shares,
                                                     StageCache& cache);
/// What `estimate_kneser_ney` gives, from those stages if there are any. It counts the missing
/// ones.
LanguageModel estimate_in_shares(const Corpus& corpus, const KneserNeySettings& settings,
                                 int shares, StageCache& cache, const Runtime& runtime);

}  // namespace pds
