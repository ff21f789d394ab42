#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lm/ngram/stored_model.hpp"

namespace pds {

/// Appends the ids of a sentence's tokens, which white space separates, between <s> and </s>. A
/// sentence that brings its own boundary does not get a second one; a blank one adds nothing.
void append_sentence(const Vocabulary& vocabulary, std::string_view sentence,
                     std::vector<WordId>& tokens);

struct SentenceScore {
  double log10_probability = 0;
  std::int64_t tokens = 0;   ///< Those predicted: the words and </s>.
  std::int64_t unknown = 0;  ///< Those scored as <unk>.
};

/// `Model` is LanguageModel or DenseModel.
template <class Model>
std::vector<SentenceScore> score_sentences(const Model& model,
                                           std::span<const std::string> sentences, int threads = 1);

/// Scores a text as it comes. The model is copied to huge pages once the text is long enough for
/// that to pay, so a short one is answered at once.
class TextScorer {
 public:
  TextScorer(StoredModel model, int threads) : model_(std::move(model)), threads_(threads) {}

  std::vector<SentenceScore> score(std::span<const std::string> sentences);

 private:
  StoredModel model_;
  int threads_;
  std::uint64_t tokens_ = 0;
  bool copied_ = false;
};

}  // namespace pds
