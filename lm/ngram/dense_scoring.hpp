#pragma once

#include <cstddef>
#include <span>

#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/dense_model.hpp"

// Scoring in the dense layout. The floats are those that the same model gives in the other one.
namespace pds {

/// As for a LanguageModel.
void score_tokens(const DenseModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities, std::size_t batch = kScoringBatch);

}  // namespace pds
