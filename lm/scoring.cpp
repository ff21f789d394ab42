#include "lm/scoring.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace pds {
namespace {

/// TrieLevel::find, for a search that has nothing else to overlap with: it waits for three probes
/// at once, and asks for the node's record before it is sure of the node.
NodeId find_eagerly(const TrieLevel& level, NodeRange siblings, WordId word) {
  constexpr std::uint32_t kWordsACacheLine = 32;
  NodeId node = siblings.begin;
  std::uint32_t count = TrieLevel::candidates(siblings, word).size();
  while (count > kWordsACacheLine) {
    const std::uint32_t quarter = count / 4;
    const auto passes = [&](std::uint32_t quarters) {
      return static_cast<std::uint32_t>(level.word(node + quarters * quarter) <= word);
    };
    node += (passes(1) + passes(2) + passes(3)) * quarter;
    count -= 3 * quarter;
  }
  level.prefetch_word(node);
  level.prefetch_word(node + count - 1);
  level.prefetch_record(node + count / 2);
  for (; count > 1; count -= count / 2) {
    node += level.word(node + count / 2) <= word ? count / 2 : 0;
  }
  level.prefetch_record(node);
  return level.word(node) == word ? node : kNoNode;
}

/// A binary search among siblings that goes a step at a time, and asks for the memory of its next
/// step, so that many can wait for theirs at once.
struct Search {
  NodeId node;
  std::uint32_t count;
  WordId word;

  /// `siblings` is not empty.
  static Search start(const TrieLevel& level, NodeRange siblings, WordId word) {
    const Search search{siblings.begin, TrieLevel::candidates(siblings, word).size(), word};
    level.prefetch_word(search.node + search.count / 2);
    return search;
  }
  bool finished() const { return count == 1; }
  /// Changes nothing once it is finished.
  void step(const TrieLevel& level) {
    const std::uint32_t half = count / 2;
    node += level.word(node + half) <= word ? half : 0;
    count -= half;
    level.prefetch_word(node + count / 2);
  }
  bool found(const TrieLevel& level) const { return level.word(node) == word; }
};

/// Scores a stretch of text one order at a time: all its bigrams are looked up, then the trigrams
/// whose prefix and suffix were found, and so on.
class BatchScorer {
 public:
  /// Tokens at a time: the cache lines that one round asks for must fit in the first-level cache.
  static constexpr std::size_t kTokens = 256;

  explicit BatchScorer(const LanguageModel& model) : model_(model) {}

  /// Of at most kTokens tokens, with an empty history.
  std::span<const float> score(std::span<const WordId> tokens) {
    match_count_ = tokens.size();
    for (std::uint32_t at = 0; at < tokens.size(); ++at) {
      matches_[at] = {at, tokens[at]};
      scores_[at] = 0;
      backoffs_[at] = 0;
      model_.level(1).prefetch_record(tokens[at]);
    }
    for (int length = 1; match_count_ > 0; ++length) {
      const std::size_t searches = visit_matches(length, tokens);
      match_count_ = 0;
      if (searches > 0) run_searches(model_.level(length + 1), searches);
    }
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      scores_[at] = tokens[at] == kSentenceStart ? 0 : scores_[at] + backoffs_[at];
    }
    return std::span(scores_).first(tokens.size());
  }

 private:
  /// A stored n-gram that ends on the token `at`.
  struct Match {
    std::uint32_t at;
    NodeId node;
  };

  /// Takes the values of the matches of `length` words, and starts the searches for longer ones.
  std::size_t visit_matches(int length, std::span<const WordId> tokens) {
    const TrieLevel& level = model_.level(length);
    std::size_t searches = 0;
    // Backwards, so that a token's own match has reset its back-off before its history adds to it.
    bool next_matches = false;
    for (std::size_t index = match_count_; index-- > 0;) {
      const auto [at, node] = matches_[index];
      scores_[at] = level.log10_probability(node);
      backoffs_[at] = 0;
      if (length == model_.order()) continue;
      backoffs_[at + 1] += level.log10_backoff(node);
      const NodeRange children = level.children(node);
      if (next_matches && !children.empty() && tokens[at + 1] != kSentenceStart) {
        searched_[searches] = at + 1;
        searches_[searches++] = Search::start(model_.level(length + 1), children, tokens[at + 1]);
      }
      next_matches = index > 0 && matches_[index - 1].at + 1 == at;
    }
    return searches;
  }

  void run_searches(const TrieLevel& level, std::size_t searches) {
    for (std::uint32_t index = 0; index < searches; ++index) running_[index] = index;
    for (std::size_t running = searches; running > 0;) {
      std::size_t still_running = 0;
      for (std::size_t place = 0; place < running; ++place) {
        const std::uint32_t index = running_[place];
        searches_[index].step(level);
        running_[still_running] = index;
        still_running += searches_[index].finished() ? 0 : 1;
      }
      running = still_running;
    }
    for (std::size_t index = searches; index-- > 0;) {
      matches_[match_count_] = {searched_[index], searches_[index].node};
      match_count_ += searches_[index].found(level) ? 1 : 0;
    }
    for (std::size_t index = 0; index < match_count_; ++index) {
      level.prefetch_record(matches_[index].node);
    }
  }

  const LanguageModel& model_;
  std::size_t match_count_ = 0;
  std::array<Match, kTokens> matches_;
  std::array<Search, kTokens> searches_;
  std::array<std::uint32_t, kTokens> searched_;  ///< Each search's token.
  std::array<std::uint32_t, kTokens> running_;
  std::array<float, kTokens> scores_;
  std::array<float, kTokens + 1> backoffs_{};
};

}  // namespace

float WordScorer::score(WordId word) {
  const LanguageModel& model = *model_;
  // The longest stored n-gram that ends in the word. If one is missing, so are all longer ones.
  NodeId match = word;
  int length = 1;
  model.level(1).prefetch_record(word);
  for (; length <= length_; ++length) {
    const NodeRange children = model.level(length).children(history_[length]);
    if (children.empty()) break;
    const NodeId longer = find_eagerly(model.level(length + 1), children, word);
    if (longer == kNoNode) break;
    history_[length] = std::exchange(match, longer);
  }
  float backoff = 0;
  for (int m = length; m <= length_; ++m) backoff += model.level(m).log10_backoff(history_[m]);
  history_[length] = match;
  length_ = std::min(length, model.order() - 1);
  return backoff + model.level(length).log10_probability(match);
}

void score_tokens(const LanguageModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities) {
  BatchScorer scorer(model);
  for (std::size_t done = 0; done < tokens.size();) {
    // A batch starts with the history of its first new token.
    const std::size_t history = std::min<std::size_t>(done, model.order() - 1);
    const std::size_t count = std::min(BatchScorer::kTokens - history, tokens.size() - done);
    const auto scores = scorer.score(tokens.subspan(done - history, history + count));
    std::ranges::copy(scores.subspan(history), log10_probabilities.subspan(done).begin());
    done += count;
  }
}

}  // namespace pds
