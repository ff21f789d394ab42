#include "lm/ngram/dense_scoring.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "lm/ngram/batch_order.hpp"

namespace pds {
namespace {

/// Scores a stretch of text one order at a time: a token's match of m words gives the key for its
/// match of m + 1. The searches of an order run side by side, a step of each in turn, and every
/// step asks for the memory of the next.
class DenseBatchScorer {
 public:
  explicit DenseBatchScorer(const DenseModel& model) : model_(model) {}

  /// With an empty history. Writes the scores of the last `scores.size()` words.
  void score(std::span<const WordId> words, std::span<float> scores) {
    match_unigrams(words);
    for (int length = 1; length < model_.order() && !histories_.empty(); ++length) {
      longer_ = 0;
      for (std::size_t first = 0; first < histories_.size(); first += kSideBySide) {
        extend(
            length,
            std::span(histories_).subspan(first, std::min(kSideBySide, histories_.size() - first)));
      }
      histories_.resize(longer_);
    }
    constexpr std::size_t kAhead = 24;
    const auto tokens = std::span(tokens_).subspan(words.size() - scores.size(), scores.size());
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& ahead = tokens[std::min(at + kAhead, tokens.size() - 1)];
      model_.level(std::max(ahead.length, 1)).prefetch_probability(ahead.node);
      const Token& token = tokens[at];
      scores[at] = token.length == 0 ? 0
                                     : model_.level(token.length).log10_probability(token.node) +
                                           token.log10_backoff;
    }
  }

 private:
  /// The cache lines that so many searches ask for fit in the first-level cache.
  static constexpr std::size_t kSideBySide = 128;

  /// With the longest n-gram found so far that ends here.
  struct Token {
    int length;  ///< 0 for <s>, with which no n-gram goes on.
    NodeId node;
    SiblingKey key;       ///< Of the n-gram that is one word longer.
    float log10_backoff;  ///< The sum over the histories that are not stored with this word.
  };
  /// A stored n-gram that ends before the token `next`.
  struct History {
    std::uint32_t next;
    NodeRange children;
    std::uint32_t backoff_index;
  };
  struct Search {
    History history;
    NodeRange range;
    SiblingKey key;
  };

  void match_unigrams(std::span<const WordId> words) {
    tokens_.clear();
    histories_.clear();
    const DenseLevel& level = model_.level(1);
    for (const WordId word : words)
      tokens_.push_back({word == kSentenceStart ? 0 : 1, word, word, 0});
    tokens_.push_back({0, kSentenceStart, 0, 0});
    if (level.is_top_order()) return;
    sort_by_bigram(words, model_.vocabulary().size(), unigrams_, spare_);
    History history{};
    for (WordId last = kNoNode; const auto [at, word] : unigrams_) {
      if (word != last) history = {0, level.children(word), level.backoff_index(word)};
      last = word;
      history.next = at + 1;
      histories_.push_back(history);
    }
  }

  /// Looks for the next word after each of `histories`, which have `length` words. Where a history
  /// goes to one of two lists, both are written and one grows, which saves a branch that is hard to
  /// predict.
  void extend(int length, std::span<const History> histories) {
    const DenseLevel level = model_.level(length + 1);  // A copy that the stores cannot alias.
    for (const History& history : histories) __builtin_prefetch(&tokens_[history.next], 1);
    std::size_t count = 0;
    std::size_t ended = 0;
    for (const History& history : histories) {
      const Token& token = tokens_[history.next];
      // The model holds every n-gram's suffix, so the token must have matched `length` words too.
      const bool may_go_on = (token.length >= length) & !history.children.empty();
      searches_[count] = {history, TrieLevel::candidates(history.children, token.key), token.key};
      ended_[ended] = history;
      count += may_go_on ? 1 : 0;
      ended += may_go_on ? 0 : 1;
    }
    narrow_to_blocks(level, std::span(searches_).first(count));
    const std::size_t found = find_in_blocks(level, count, ended);
    for (const auto& [history, range, key] : std::span(searches_).first(found)) {
      Token& token = tokens_[history.next];
      const NodeId node = token.node = range.begin;
      token.length = length + 1;
      token.key = length + 2 <= kLongestKeyedByWord ? key : node - history.children.begin;
      if (level.is_top_order()) continue;
      histories_[longer_++] = {history.next + 1, level.children(node), level.backoff_index(node)};
    }
    const std::span<const float> backoffs = model_.level(length).backoffs();
    for (const History& history : std::span(ended_).first(ended)) {
      tokens_[history.next].log10_backoff += backoffs[history.backoff_index];
    }
  }

  /// Keeps those of `count` searches that succeed, with their ranges starting at the node, and
  /// returns their number. The histories of the others join the `ended`.
  std::size_t find_in_blocks(const DenseLevel& level, std::size_t count, std::size_t& ended) {
    constexpr std::size_t kAhead = 12;
    for (std::size_t index = 0; index < std::min(kAhead, count); ++index) {
      level.prefetch_body(searches_[index].range.begin);
    }
    std::size_t found = 0;
    for (std::size_t index = 0; index < count; ++index) {
      level.prefetch_body(searches_[std::min(index + kAhead, count - 1)].range.begin);
      Search search = searches_[index];
      search.range.begin = level.find_in_block(search.range, search.key);
      searches_[found] = search;
      ended_[ended] = search.history;
      found += search.range.begin != kNoNode ? 1 : 0;
      ended += search.range.begin != kNoNode ? 0 : 1;
    }
    return found;
  }

  [[gnu::always_inline]] static void prefetch_next_head(const DenseLevel& level, NodeRange range) {
    level.prefetch_head(DenseLevel::middle(range));  // Of a range in one block, that block.
  }

  static void narrow_to_blocks(const DenseLevel& level, std::span<Search> searches) {
    std::array<Search*, kSideBySide> running;
    std::size_t count = 0;
    for (Search& search : searches) {
      prefetch_next_head(level, search.range);
      running[count] = &search;
      count += DenseLevel::in_one_block(search.range) ? 0 : 1;
    }
    while (count > 0) {
      std::size_t still_running = 0;
      for (Search* search : std::span(running).first(count)) {
        const NodeRange range = search->range = level.halve(search->range, search->key);
        prefetch_next_head(level, range);
        running[still_running] = search;
        still_running += DenseLevel::in_one_block(range) ? 0 : 1;
      }
      count = still_running;
    }
  }

  const DenseModel& model_;
  std::vector<Token> tokens_;  ///< With one more <s> at the end.
  std::vector<TokenMatch> unigrams_, spare_;
  std::vector<History> histories_;
  /// The first so many of `histories_` are already those of the next order.
  std::size_t longer_ = 0;
  std::array<Search, kSideBySide> searches_;
  std::array<History, kSideBySide> ended_;  ///< Those that are not stored with the next word.
};

}  // namespace

void score_tokens(const DenseModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities, std::size_t batch) {
  score_in_batches(DenseBatchScorer(model), model.order(), tokens, log10_probabilities, batch);
}

}  // namespace pds
