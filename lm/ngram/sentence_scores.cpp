#include "lm/ngram/sentence_scores.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/dense_scoring.hpp"

namespace pds {

void append_sentence(const Vocabulary& vocabulary, std::string_view sentence,
                     std::vector<WordId>& tokens) {
  const auto words = split_words(sentence);
  if (words.empty()) return;
  if (words.front() != "<s>") tokens.push_back(kSentenceStart);
  for (const std::string_view word : words) {
    tokens.push_back(vocabulary.find(word).value_or(kUnknownWord));
  }
  if (tokens.back() != kSentenceEnd) tokens.push_back(kSentenceEnd);
}

template <class Model>
std::vector<SentenceScore> score_sentences(const Model& model,
                                           std::span<const std::string> sentences, int threads) {
  // As large as keeps every thread busy, up to about a batch of tokens.
  const std::size_t task_sentences =
      std::clamp<std::size_t>(sentences.size() / threads + 1, 64, kScoringBatch / 24);
  std::vector<SentenceScore> scores(sentences.size());
  parallel_blocks(sentences.size(), task_sentences, threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    std::vector<WordId> tokens;
                    std::vector<std::size_t> ends;
                    for (std::size_t index = begin; index < end; ++index) {
                      append_sentence(model.vocabulary(), sentences[index], tokens);
                      ends.push_back(tokens.size());
                    }
                    std::vector<float> values(tokens.size());
                    score_tokens(model, tokens, values);
                    for (std::size_t index = begin, at = 0; index < end; ++index) {
                      SentenceScore& score = scores[index];
                      for (; at < ends[index - begin]; ++at) {
                        score.log10_probability += values[at];
                        score.tokens += tokens[at] != kSentenceStart ? 1 : 0;
                        score.unknown += tokens[at] == kUnknownWord ? 1 : 0;
                      }
                    }
                  });
  return scores;
}

template std::vector<SentenceScore> score_sentences(const LanguageModel&,
                                                    std::span<const std::string>, int);
template std::vector<SentenceScore> score_sentences(const DenseModel&, std::span<const std::string>,
                                                    int);

std::vector<SentenceScore> TextScorer::score(std::span<const std::string> sentences) {
  // Batches read the model in order and miss few pages, so the copy pays late.
  constexpr std::uint64_t kModelBytesPerToken = 32;
  if (!copied_ && tokens_ > model_.bytes() / kModelBytesPerToken) {
    model_.copy_to_huge_pages();
    copied_ = true;
  }
  std::vector<SentenceScore> scores =
      model_.visit([&](const auto& model) { return score_sentences(model, sentences, threads_); });
  for (const SentenceScore& sentence : scores) tokens_ += sentence.tokens;
  return scores;
}

}  // namespace pds
