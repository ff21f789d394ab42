#pragma once

#include <array>
#include <span>

#include "lm/ngram/language_model.hpp"

namespace pds {

/// Scores text word by word. It remembers the stored n-grams that end the history, so a word
/// costs at most one search an order. A copy continues from the same history.
class WordScorer {
 public:
  /// Starts with an empty history.
  explicit WordScorer(const LanguageModel& model) : model_(&model) {}

  /// Makes <s> the whole history.
  void start_sentence() {
    length_ = 0;
    score(kSentenceStart);
  }
  /// log10 p(word | history). The word then joins the history.
  float score(WordId word);
  /// The length of the n-gram that gave the last score.
  int matched() const { return matched_; }

 private:
  const LanguageModel* model_;
  /// Of the longest stored n-gram that ends the history, below the top order.
  int length_ = 0;
  int matched_ = 0;
  /// At m, the node of the history's last m words.
  std::array<NodeId, kMaxOrder + 1> history_{};
};

inline constexpr std::size_t kShortText = 128;

/// What WordScorer gives for each of up to kShortText tokens, but faster, since the searches of one
/// order all wait together. An <s> starts a sentence, and scores 0.
void score_short_text(const LanguageModel& model, std::span<const WordId> tokens,
                      std::span<WordScore> scores);

}  // namespace pds
