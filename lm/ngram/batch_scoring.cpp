#include "lm/ngram/batch_scoring.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "lm/ngram/batch_order.hpp"

namespace pds {
namespace {

/// A binary search among siblings that goes a step at a time, and asks for the memory of its next
/// step, so that many can wait for theirs at once.
struct Search {
  NodeId node;
  std::uint32_t count;
  WordId word;

  /// So few words lie in one cache line or two.
  static constexpr std::uint32_t kFew = 8;

  bool is_narrow() const { return count <= kFew; }
  [[gnu::always_inline]] void prefetch(const TrieLevel& level) const {
    level.prefetch_word(node + count / 2);
  }
  void step(const TrieLevel& level) {
    const std::uint32_t half = count / 2;
    node += level.word(node + half) <= word ? half : 0;
    count -= half;
  }
  /// Of a narrow search. Leaves `node` on the word, if it is there.
  bool finish(const TrieLevel& level) {
#pragma GCC unroll 4
    for (std::uint32_t most = kFew; most > 1; most /= 2) step(level);
    return level.word(node) == word;
  }
};

/// Scores a stretch of text one order at a time: all its bigrams are looked up, then the trigrams
/// whose prefix and suffix were found, and so on. The n-grams are sorted by their first two words,
/// so each level is read from start to end, and searches for like n-grams share its pages.
class BatchScorer {
 public:
  explicit BatchScorer(const LanguageModel& model) : model_(model) {}

  /// With an empty history. Writes the scores of the last `scores.size()` words.
  void score(std::span<const WordId> words, std::span<float> scores) {
    match_unigrams(words);
    for (int length = 1; !matches_.empty(); ++length) {
      if (length == model_.order()) {
        take_top_order();
        break;
      }
      longer_ = 0;
      for (std::size_t first = 0; first < matches_.size(); first += kSideBySide) {
        extend(length, std::span(matches_).subspan(first));
      }
      matches_.resize(longer_);
    }
    const Token* token = &tokens_[words.size() - scores.size()];
    for (float& score : scores) {
      score = token->word == kSentenceStart ? 0 : token->log10_probability + token->log10_backoff;
      ++token;
    }
  }

 private:
  /// The cache lines that so many searches ask for fit in the first-level cache.
  static constexpr std::size_t kSideBySide = 128;

  struct Token {
    WordId word;
    int length;               ///< Of the longest n-gram found so far that ends here.
    float log10_probability;  ///< Of that n-gram.
    float log10_backoff;      ///< The sum over the histories that are not stored with this word.
  };

  void match_unigrams(std::span<const WordId> words) {
    tokens_.resize(words.size() + 1);
    tokens_.back() = {kSentenceStart, 0, 0, 0};
    for (std::uint32_t at = 0; at < words.size(); ++at) {
      // No n-gram goes on with <s>.
      tokens_[at] = {words[at], words[at] == kSentenceStart ? 0 : 1, 0, 0};
    }
    sort_by_bigram(words, model_.vocabulary().size(), matches_, spare_);
  }

  /// Takes the values of the first kSideBySide matches, which have `length` words, and lists
  /// those that the model has with the next word too.
  void extend(int length, std::span<const TokenMatch> matches) {
    const TrieLevel& level = model_.level(length);
    const TrieLevel& next_level = model_.level(length + 1);
    const std::size_t count = std::min(kSideBySide, matches.size());
    std::size_t searches = 0;
    std::size_t ended = 0;
    for (std::size_t index = 0; index < count; ++index) {
      prefetch_ahead(level, matches, index);
      const auto [at, node] = matches[index];
      const Token& next = tokens_[at + 1];
      tokens_[at].log10_probability = level.log10_probability(node);
      const NodeRange siblings = TrieLevel::candidates(level.children(node), next.word);
      // The model holds every n-gram's suffix, so the longer n-gram can be there only if the next
      // token has matched `length` words too.
      const bool may_go_on = (next.length >= length) & !siblings.empty();
      searches_[searches] = {may_go_on ? siblings.begin : 0, may_go_on ? siblings.size() : 0,
                             next.word};
      searches_[searches].prefetch(next_level);
      // Both lists are written and one grows, which saves a branch that is hard to predict.
      searched_[searches] = ended_[ended] = matches[index];
      searches += may_go_on ? 1 : 0;
      ended += may_go_on ? 0 : 1;
    }
    narrow_searches(next_level, searches);
    for (std::size_t index = 0; index < searches; ++index) {
      const int found = searches_[index].finish(next_level) ? 1 : 0;
      const std::uint32_t at = searched_[index].at + 1;
      tokens_[at].length += found;
      matches_[longer_] = {at, searches_[index].node};
      longer_ += found;
      ended_[ended] = searched_[index];
      ended += 1 - found;
    }
    for (const auto [at, node] : std::span(ended_).first(ended)) {
      tokens_[at + 1].log10_backoff += level.log10_backoff(node);
    }
  }

  /// Gives each search one step a round, so its prefetch has the others' steps in which to arrive.
  void narrow_searches(const TrieLevel& level, std::size_t searches) {
    std::size_t running = 0;
    for (std::uint32_t index = 0; index < searches; ++index) {
      running_[running] = index;
      running += searches_[index].is_narrow() ? 0 : 1;
    }
    while (running > 0) {
      std::size_t still_running = 0;
      for (const std::uint32_t index : std::span(running_).first(running)) {
        Search search = searches_[index];
        search.step(level);
        search.prefetch(level);
        searches_[index] = search;
        running_[still_running] = index;
        still_running += search.is_narrow() ? 0 : 1;
      }
      running = still_running;
    }
  }

  void take_top_order() {
    const TrieLevel& level = model_.level(model_.order());
    for (std::size_t index = 0; index < matches_.size(); ++index) {
      prefetch_ahead(level, matches_, index);
      tokens_[matches_[index].at].log10_probability = level.log10_probability(matches_[index].node);
    }
  }

  [[gnu::always_inline]] void prefetch_ahead(const TrieLevel& level,
                                             std::span<const TokenMatch> matches,
                                             std::size_t index) const {
    constexpr std::size_t kAhead = 24;
    if (index + kAhead >= matches.size()) return;
    const auto [at, node] = matches[index + kAhead];
    level.prefetch_record(node);
    level.prefetch_record_end(node);
    __builtin_prefetch(&tokens_[at], 1);
    __builtin_prefetch(&tokens_[at + 1], 1);
  }

  const LanguageModel& model_;
  std::vector<Token> tokens_;  ///< With one more <s> at the end.
  std::vector<TokenMatch> matches_;
  /// The first so many of `matches_` are already those of the next order.
  std::size_t longer_ = 0;
  std::vector<TokenMatch> spare_;
  std::array<Search, kSideBySide> searches_;
  std::array<TokenMatch, kSideBySide> searched_;  ///< Each search's history.
  std::array<TokenMatch, kSideBySide>
      ended_;  ///< Histories that are not stored with the next word.
  std::array<std::uint32_t, kSideBySide> running_;
};

}  // namespace

void score_tokens(const LanguageModel& model, std::span<const WordId> tokens,
                  std::span<float> log10_probabilities, std::size_t batch) {
  score_in_batches(BatchScorer(model), model.order(), tokens, log10_probabilities, batch);
}

}  // namespace pds
