#include "lm/ngram/scoring.hpp"

#include <algorithm>
#include <utility>

namespace pds {
namespace {

/// TrieLevel::find, for a search that has little else to overlap with: it waits for three probes
/// at once, and asks for the node's record before it is sure of the node.
class EagerSearch {
 public:
  EagerSearch() = default;
  /// `siblings` is not empty.
  EagerSearch(const TrieLevel& level, NodeRange siblings, WordId word)
      : level_(&level),
        node_(siblings.begin),
        count_(TrieLevel::candidates(siblings, word).size()),
        word_(word) {
    prefetch();
  }

  bool is_narrow() const { return count_ <= kFew; }
  /// Of a search that is not narrow.
  void step() {
    const std::uint32_t quarter = count_ / 4;
    const auto passes = [&](std::uint32_t quarters) {
      return static_cast<std::uint32_t>(level_->word(node_ + quarters * quarter) <= word_);
    };
    node_ += (passes(1) + passes(2) + passes(3)) * quarter;
    count_ -= 3 * quarter;
    prefetch();
  }
  /// Of a narrow search. The word's node, or kNoNode.
  NodeId finish() {
    for (; count_ > 1; count_ -= count_ / 2) {
      node_ += level_->word(node_ + count_ / 2) <= word_ ? count_ / 2 : 0;
    }
    level_->prefetch_record(node_);
    level_->prefetch_record_end(node_);
    return level_->word(node_) == word_ ? node_ : kNoNode;
  }

 private:
  /// So few words lie in one cache line or two.
  static constexpr std::uint32_t kFew = 24;

  [[gnu::always_inline]] void prefetch() const {
    if (is_narrow()) {
      level_->prefetch_word(node_);
      level_->prefetch_word(node_ + count_ - 1);
      level_->prefetch_record(node_ + count_ / 2);
    } else {
      for (const std::uint32_t quarters : {1, 2, 3})
        level_->prefetch_word(node_ + count_ / 4 * quarters);
    }
  }

  const TrieLevel* level_;
  NodeId node_;
  std::uint32_t count_;
  WordId word_;
};

}  // namespace

float WordScorer::score(WordId word) {
  const LanguageModel& model = *model_;
  model.level(1).prefetch_record(word);

  // The word is sought after every history at once, so that the searches wait together.
  std::array<EagerSearch, kMaxOrder + 1> searches;
  int longest = 0;
  for (; longest < length_; ++longest) {
    const NodeRange children = model.level(longest + 1).children(history_[longest + 1]);
    if (children.empty()) break;
    searches[longest + 1] = EagerSearch(model.level(longest + 2), children, word);
  }

  // The longest stored n-gram that ends in the word. If one is missing, so are all longer ones.
  NodeId match = word;
  int length = 1;
  for (; length <= longest; ++length) {
    while (!searches[length].is_narrow()) {
      for (int m = length; m <= longest && !searches[m].is_narrow(); ++m) searches[m].step();
    }
    const NodeId longer = searches[length].finish();
    if (longer == kNoNode) break;
    history_[length] = std::exchange(match, longer);
  }
  float backoff = 0;
  for (int m = length; m <= length_; ++m) backoff += model.level(m).log10_backoff(history_[m]);
  history_[length] = match;
  matched_ = length;
  length_ = std::min(length, model.order() - 1);
  return backoff + model.level(length).log10_probability(match);
}

void score_short_text(const LanguageModel& model, std::span<const WordId> tokens,
                      std::span<WordScore> scores) {
  // At [m][i], the node of the m words that end with token i, for m up to its length.
  std::array<std::array<NodeId, kShortText>, kMaxOrder + 1> nodes;
  std::array<EagerSearch, kShortText> searches;
  std::array<std::uint8_t, kShortText> places;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    model.level(1).prefetch_record(nodes[1][i] = tokens[i]);
    scores[i] = {0, 1};
  }
  for (int m = 1; m < model.order(); ++m) {
    std::size_t open = 0;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      if (scores[i].length < m || scores[i - 1].length < m || tokens[i] == kSentenceStart) continue;
      const NodeRange children = model.level(m).children(nodes[m][i - 1]);
      if (children.empty()) continue;
      searches[i] = EagerSearch(model.level(m + 1), children, tokens[i]);
      places[open++] = i;
    }
    while (open > 0) {
      for (const std::uint8_t i : std::span(places).first(std::exchange(open, 0))) {
        if (searches[i].is_narrow()) {
          nodes[m + 1][i] = searches[i].finish();
          scores[i].length += nodes[m + 1][i] != kNoNode ? 1 : 0;
        } else {
          searches[i].step();
          places[open++] = i;
        }
      }
    }
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == kSentenceStart) continue;
    auto& [log10_probability, length] = scores[i];
    const int before = i == 0 ? 0 : std::min(scores[i - 1].length, model.order() - 1);
    for (int m = length; m <= before; ++m)
      log10_probability += model.level(m).log10_backoff(nodes[m][i - 1]);
    log10_probability += model.level(length).log10_probability(nodes[length][i]);
  }
}

}  // namespace pds
