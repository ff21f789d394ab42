#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lm/ngram/scoring.hpp"
#include "lm/ngram/stored_model.hpp"

// Scoring as KenLM's callers know it, in a model of either layout.
namespace pds {

/// All that a model needs to know of the text so far. A copy goes on from the same place.
class TextState {
 public:
  /// With an empty history. `model` must outlive this.
  explicit TextState(const StoredModel& model);

  /// The word then joins the history. An <s> starts it anew, and scores 0.
  WordScore score(WordId word);
  /// The longest stored n-gram below the top order that ends the history. States of one model that
  /// agree in it give the same scores.
  std::span<const WordId> words() const { return std::span(words_).first(length_); }

 private:
  const DenseModel* dense_;
  /// For the plain layout.
  std::optional<WordScorer> scorer_;
  std::size_t most_words_;
  std::size_t length_ = 0;
  std::array<WordId, kMaxOrder> words_{};
};

/// Which sentence boundaries stand around a text. One that brings its own does not get a second.
struct Boundaries {
  bool start = true;
  bool end = true;
};

/// In any normal form of Unicode; kUnknownWord if the vocabulary lacks it.
WordId id_of_token(const Vocabulary& vocabulary, std::string_view token);

/// Appends the ids of the tokens, which white space separates.
void append_text(const Vocabulary& vocabulary, std::string_view text, Boundaries boundaries,
                 std::vector<WordId>& tokens);

/// Of the words that were looked up.
struct UnknownShare {
  std::uint64_t words = 0;
  std::uint64_t unknown = 0;

  void count(std::span<const WordId> tokens);
  /// Whether the text is hardly of the model's kind. `warning` then says so.
  bool is_nearly_all() const { return words >= 5 && 5 * unknown >= 4 * words; }
  std::string warning(const Vocabulary& vocabulary) const;
};

/// What a new TextState gives for each token.
void score_each(const StoredModel& model, std::span<const WordId> tokens,
                std::span<WordScore> scores);
/// Their sum.
double log10_of_tokens(const StoredModel& model, std::span<const WordId> tokens);

/// The same for each of many texts, which is faster.
std::vector<double> log10_of_texts(const StoredModel& model,
                                   std::span<const std::string_view> texts, Boundaries boundaries,
                                   const Runtime& runtime, UnknownShare& share);

}  // namespace pds
