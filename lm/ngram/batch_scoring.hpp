#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "lm/ngram/language_model.hpp"

namespace pds {

/// Tokens that are looked up together. More of them share more of the model's pages, until their
/// own state outgrows the second-level cache.
inline constexpr std::size_t kScoringBatch = std::size_t{1} << 16;

/// Writes to `log10_probabilities` what WordScorer gives for each token, but faster, by running
/// the searches of many tokens side by side. The history is empty at first; every <s> starts a
/// sentence and scores 0. `batch` is at least the model's order.
void score_tokens(const LanguageModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities, std::size_t batch = kScoringBatch);

/// For either layout. `scorer.score(words, scores)` starts from an empty history, and writes the
/// scores of the last `scores.size()` words.
template <class Scorer>
void score_in_batches(Scorer scorer, int order, std::span<const WordId> tokens,
                      std::span<float> log10_probabilities, std::size_t batch) {
  for (std::size_t done = 0; done < tokens.size();) {
    // A batch starts with the history of its first new token.
    const std::size_t history = std::min<std::size_t>(done, order - 1);
    const std::size_t count = std::min(batch - history, tokens.size() - done);
    scorer.score(tokens.subspan(done - history, history + count),
                 log10_probabilities.subspan(done, count));
    done += count;
  }
}

}  // namespace pds
