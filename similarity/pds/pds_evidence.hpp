#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lm/ngram/language_model.hpp"
#include "similarity/context_sample.hpp"

namespace pds {

/// One target set's sampled contexts, with what only a sum over the whole vocabulary can tell.
struct WeighedContexts {
  /// In the order of the targets.
  ContextSample sample;
  /// For each position of the sample, GroupSums::log10_observed.
  BigVector<float> log10_observed;
};

/// What is needed, beside the corpus, to compute any one term of equation 3 again.
struct PdsEvidence {
  /// Absent for the count ratio.
  std::optional<LanguageModel> model;
  /// One for each target set.
  std::vector<WeighedContexts> contexts;
};

/// p(b|c) for the contexts of one word a at `positions`; their mean is equation 3. Each costs two
/// window scores, since p(b|c) / p(a|c) needs no normaliser. `b` is not a.
std::vector<double> filler_probabilities(const LanguageModel& model, std::span<const WordId> tokens,
                                         int window, std::span<const Position> positions,
                                         std::span<const float> log10_observed, WordId b);

}  // namespace pds
