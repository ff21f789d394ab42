#pragma once

#include <cstdint>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "lm/estimation/ngram_counter.hpp"

namespace pds {

struct EstimationPlan {
  /// Of the ContextParts. They cover the vocabulary, unless the order is 1.
  std::vector<WordRange> parts;
};

/// Parts that can each be counted in `runtime.memory`. The model does not depend on them. Throws,
/// with the amount needed, if the memory or the scratch folder is too small.
EstimationPlan plan_estimation(const Corpus& corpus, const KneserNeySettings& settings,
                               const Runtime& runtime);

}  // namespace pds
