#include "lm/ngram/text_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/dense_scoring.hpp"

namespace pds {

TextState::TextState(const StoredModel& model)
    : dense_(model.dense()), most_words_(model.order() - 1) {
  if (dense_ == nullptr) scorer_.emplace(*model.as_plain());
}

WordScore TextState::score(WordId word) {
  WordScore found{0, 1};
  if (word == kSentenceStart) {
    if (scorer_) scorer_->start_sentence();
  } else if (scorer_) {
    found = {scorer_->score(word), scorer_->matched()};
  } else {
    found = dense_->score(words(), word);
  }
  words_[length_++] = word;
  const std::size_t kept = std::min<std::size_t>(found.length, most_words_);
  for (std::size_t at = 0; at < kept; ++at) words_[at] = words_[length_ - kept + at];
  length_ = kept;
  return found;
}

WordId id_of_token(const Vocabulary& vocabulary, std::string_view token) {
  if (const auto id = vocabulary.find(token)) return *id;
  const bool is_ascii = std::ranges::all_of(token, [](char byte) { return (byte & 0x80) == 0; });
  return is_ascii ? kUnknownWord : vocabulary.find(to_nfc(token)).value_or(kUnknownWord);
}

void append_text(const Vocabulary& vocabulary, std::string_view text, Boundaries boundaries,
                 std::vector<WordId>& tokens) {
  const auto is_gap = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  const std::size_t first = tokens.size();
  if (boundaries.start) tokens.push_back(kSentenceStart);
  for (const char *begin = text.begin(), *end = begin; begin != text.end(); begin = end) {
    begin = std::find_if_not(begin, text.end(), is_gap);
    end = std::find_if(begin, text.end(), is_gap);
    if (begin != end) tokens.push_back(id_of_token(vocabulary, {begin, end}));
  }
  if (boundaries.end && (tokens.size() == first || tokens.back() != kSentenceEnd))
    tokens.push_back(kSentenceEnd);
}

void UnknownShare::count(std::span<const WordId> tokens) {
  for (const WordId token : tokens) {
    words += token != kSentenceStart && token != kSentenceEnd ? 1 : 0;
    unknown += token == kUnknownWord ? 1 : 0;
  }
}

std::string UnknownShare::warning(const Vocabulary& vocabulary) const {
  std::string examples;
  for (WordId word = kFirstWord; word < std::min<std::size_t>(kFirstWord + 5, vocabulary.size());
       ++word)
    examples += ' ' + vocabulary.token(word);
  return fmt::format(
      "the model lacks {} of these {} words, so the scores say little; write the text in its "
      "tokens, which are such as:{}",
      unknown, words, examples);
}

void score_each(const StoredModel& model, std::span<const WordId> tokens,
                std::span<WordScore> scores) {
  if (model.as_plain() != nullptr && tokens.size() <= kShortText)
    return score_short_text(*model.as_plain(), tokens, scores);
  TextState state(model);
  for (std::size_t i = 0; i < tokens.size(); ++i) scores[i] = state.score(tokens[i]);
}

double log10_of_tokens(const StoredModel& model, std::span<const WordId> tokens) {
  std::vector<WordScore> scores(tokens.size());
  score_each(model, tokens, scores);
  double total = 0;
  for (const WordScore& score : scores) total += score.log10_probability;
  return total;
}

std::vector<double> log10_of_texts(const StoredModel& model,
                                   std::span<const std::string_view> texts, Boundaries boundaries,
                                   const Runtime& runtime, UnknownShare& share) {
  // As large as keeps every thread busy, up to about a batch of tokens.
  const std::size_t block =
      std::clamp<std::size_t>(texts.size() / runtime.threads + 1, 64, kScoringBatch / 32);
  std::vector<double> totals(texts.size());
  std::mutex mutex;
  Progress progress(runtime, "scoring", texts.size());
  parallel_blocks(
      texts.size(), block, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
        std::vector<WordId> tokens;
        std::vector<std::size_t> starts = {0};
        for (std::size_t text = begin; text < end; ++text) {
          append_text(model.vocabulary(), texts[text], boundaries, tokens);
          starts.push_back(tokens.size());
        }
        // In a batch, only <s> parts a text from the one before.
        std::vector<float> scores(boundaries.start ? tokens.size() : 0);
        if (boundaries.start)
          model.visit([&](const auto& trie) { score_tokens(trie, tokens, scores); });
        for (std::size_t i = 0; i < end - begin; ++i) {
          totals[begin + i] =
              boundaries.start
                  ? std::accumulate(scores.data() + starts[i], scores.data() + starts[i + 1], 0.0)
                  : log10_of_tokens(
                        model, std::span(tokens).subspan(starts[i], starts[i + 1] - starts[i]));
        }
        progress.advance(end - begin);
        const std::scoped_lock lock(mutex);
        share.count(tokens);
      });
  return totals;
}

}  // namespace pds
