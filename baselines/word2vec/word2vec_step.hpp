#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "baselines/word2vec/word2vec.hpp"
#include "baselines/word2vec/word2vec_sampling.hpp"
#include "similarity/dense/row_products.hpp"

// One step of gradient descent on the negative sampling loss. With h the mean or sum of the inputs'
// vectors, the loss (Mikolov et al. 2013, equation 4) is
//
//     -log sigmoid(h . output[target]) - sum over negatives n of log sigmoid(-h . output[n])
//
// A negative that is the target itself is skipped. As in the word2vec tool, every input takes the
// whole step of h, also where h is their mean.
namespace pds {

struct Word2vecWeights {
  Word2vecWeights(std::size_t words, std::size_t dimensions)
      : input(words, dimensions), output(words, dimensions) {}

  DenseRows input;  ///< The embeddings.
  DenseRows output;
};

/// Positions of a text, not necessarily adjacent, that share their negatives. CBOW predicts each
/// centre from the rest of its window; skip-gram predicts each word of the rest from the centre.
struct Batch {
  std::span<const WordId> text;
  std::span<const ContextWindow> windows;
  /// One set after another. Each step is the mean of those with each set.
  std::span<const WordId> negatives;
  std::size_t negative_sets = 1;
};

/// The sum of a batch's plain steps, each taken from the weights as they were before the batch.
/// Shared negatives make nearly all of the work three small matrix products. They also let a
/// position meet each negative once, weighted by its number of targets. Holds one thread's scratch
/// space.
class BatchStep {
 public:
  BatchStep(Word2vecWeights& weights, Word2vecModel model, CbowInput input,
            std::size_t largest_batch);

  /// The rows that `next` needs are fetched into the cache meanwhile.
  void take(const Batch& batch, float alpha, const Batch& next);

 private:
  /// The places from `begin` to `end`, but for `hole`. Places count from the batch's first word.
  struct Places {
    std::size_t size() const { return end - begin - (hole < end ? 1 : 0); }
    std::size_t operator[](std::size_t k) const { return begin + k + (begin + k >= hole ? 1 : 0); }

    std::size_t begin;
    std::size_t end;
    std::size_t hole;
  };
  struct Example {
    Places inputs;
    Places targets;
  };

  void find_rows(const Batch& batch);
  void aim_prefetcher(const Batch& batch, const Batch& next);
  void score(std::size_t first, std::size_t count);
  void turn_scores_into_steps(float alpha, std::size_t negative_sets);
  void collect_updates();
  void update();

  Word2vecWeights& weights_;
  Word2vecModel model_;
  CbowInput input_;
  DenseRows scratch_;
  std::vector<Example> examples_;
  std::vector<float*> inputs_;   ///< By place.
  std::vector<float*> outputs_;  ///< By place for skip-gram, by example for CBOW.
  std::vector<float*> negatives_;
  std::vector<float*> hidden_;        ///< h of each example.
  std::vector<float*> hidden_steps_;  ///< -alpha * the gradient of the loss by h.
  std::vector<float> pair_scores_;
  /// Examples x negatives, then each example's targets. First h . output, then -alpha * the
  /// gradient of the loss by that product.
  std::vector<float> scores_;
  SparseSums to_hidden_, from_targets_, to_targets_, to_inputs_;
  std::vector<const float*> upcoming_;
  Prefetcher prefetcher_;
};

}  // namespace pds
