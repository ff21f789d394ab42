#include "lm/scoring.hpp"

#include <algorithm>
#include <array>

namespace pds {
namespace {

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
  // At m, for the word among the children of the history's last m words.
  std::array<Search, kMaxOrder> searches;
  int searched = 0;
  std::uint32_t longest = 1;
  while (searched < length_ && !children_[searched + 1].empty()) {
    ++searched;
    searches[searched] = Search::start(model.level(searched + 1), children_[searched], word);
    longest = std::max(longest, searches[searched].count);
  }
  for (; longest > 1; longest -= longest / 2) {
    for (int m = 1; m <= searched; ++m) searches[m].step(model.level(m + 1));
  }
  searches[0].node = word;
  int matched = 0;
  while (matched < searched && searches[matched + 1].found(model.level(matched + 2))) ++matched;

  float score = 0;
  for (int m = matched + 1; m <= length_; ++m) score += backoffs_[m];
  score += model.level(matched + 1).log10_probability(searches[matched].node);
  length_ = std::min(matched + 1, model.order() - 1);
  for (int m = 1; m <= length_; ++m) {
    children_[m] = model.level(m).children(searches[m - 1].node);
    backoffs_[m] = model.level(m).log10_backoff(searches[m - 1].node);
  }
  return score;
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
