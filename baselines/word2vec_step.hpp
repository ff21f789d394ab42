#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "baselines/dense_rows.hpp"
#include "baselines/word2vec.hpp"

// One step of gradient descent on the negative sampling loss, plain and batched.
namespace pds {

struct Word2vecWeights {
  Word2vecWeights(std::size_t words, std::size_t dimensions)
      : input(words, dimensions), output(words, dimensions) {}

  DenseRows input;  ///< The embeddings.
  DenseRows output;
};

/// The plain step, and the oracle of the batched one. With h the mean or sum of the `inputs`'
/// vectors, the loss (Mikolov et al. 2013, equation 4) is
///
///     -log sigmoid(h . output[target]) - sum over negatives n of log sigmoid(-h . output[n])
///
/// A negative that is the target itself is skipped. As in the word2vec tool, every input takes the
/// whole step of h, also where h is their mean.
void plain_step(Word2vecWeights& weights, std::span<const WordId> inputs, WordId target,
                std::span<const WordId> negatives, CbowInput input, float alpha);

/// Positions of the text that share their negatives. A position predicts each of its targets from
/// all of its inputs. CBOW's inputs are the window and its target the centre; skip-gram's input is
/// the centre and its targets the window.
struct Batch {
  std::size_t size() const { return centers.size(); }
  void clear();
  /// Adds a position of a sentence of two words or more, with `window` words a side.
  void add(Word2vecModel model, std::span<const WordId> sentence, std::size_t position,
           std::size_t window);

  std::vector<WordId> centers;
  std::vector<WordId> inputs;
  std::vector<WordId> targets;
  std::vector<WordId> negatives;
  std::vector<std::uint32_t> input_starts = {0};
  std::vector<std::uint32_t> target_starts = {0};
};

/// The sum of a batch's plain steps, each taken from the weights as they were before the batch.
/// Shared negatives make nearly all of the work three small matrix products. They also let a
/// position meet each negative once, weighted by its number of targets, so that skip-gram costs
/// little more than CBOW. Holds one thread's scratch space.
class BatchStep {
 public:
  BatchStep(Word2vecWeights& weights, CbowInput input, std::size_t largest_batch);

  /// The rows that `next` needs are fetched into the cache meanwhile.
  void take(const Batch& batch, float alpha, const Batch& next);

 private:
  void find_rows(const Batch& batch, const Batch& next);
  void score(const Batch& batch);
  void turn_scores_into_steps(const Batch& batch, float alpha);
  void update(const Batch& batch);

  Word2vecWeights& weights_;
  CbowInput input_;
  DenseRows scratch_;
  std::vector<float*> hidden_;        ///< h of each position.
  std::vector<float*> hidden_steps_;  ///< -alpha * the gradient of the loss by h.
  std::vector<float*> inputs_, targets_, negatives_, upcoming_;
  /// Positions x negatives, then one for each target. First h . output, then -alpha * the
  /// gradient of the loss by that product.
  std::vector<float> scores_;
};

}  // namespace pds
