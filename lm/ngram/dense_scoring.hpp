#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/dense_model.hpp"

// Scoring in the dense layout. The floats are those that the same model gives in the other one.
namespace pds {

/// As WordScorer.
class DenseWordScorer {
 public:
  /// Starts with an empty history.
  explicit DenseWordScorer(const DenseModel& model) : model_(&model) {}

  /// Makes <s> the whole history.
  void start_sentence() {
    length_ = 0;
    score(kSentenceStart);
  }
  /// log10 p(word | history). The word then joins the history.
  float score(WordId word);

 private:
  struct History {
    NodeId node;
    NodeRange children;
  };
  /// Also asks for the memory that the next word's search will read first.
  History as_history(int length, NodeId node) const;

  const DenseModel* model_;
  /// Of the longest stored n-gram that ends the history, below the top order.
  int length_ = 0;
  /// At m, the history's last m words.
  std::array<History, kMaxOrder + 1> histories_{};
};

/// As for a LanguageModel.
void score_tokens(const DenseModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities, std::size_t batch = kScoringBatch);

}  // namespace pds
