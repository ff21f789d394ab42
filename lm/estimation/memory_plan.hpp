#pragma once

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"

namespace pds {

/// Throws, with the amount needed, unless estimation fits in `runtime.memory` beside what the
/// process holds. Where that is in doubt, it counts a sample of the corpus's n-grams.
void require_memory_to_estimate(const Corpus& corpus, const KneserNeySettings& settings,
                                const Runtime& runtime);

}  // namespace pds
