#include "similarity/masked/cover.hpp"

#include <algorithm>

#include "lm/kernel/window_model.hpp"
#include "similarity/groups.hpp"

namespace pds {
namespace {

class Cover {
 public:
  Cover(const Corpus& corpus, std::span<const WordId> words, std::size_t most, int window)
      : tokens_(corpus.tokens()),
        window_(window),
        room_(corpus.vocabulary().size()),
        seen_(room_.size()),
        is_read_(tokens_.size()),
        is_slot_(tokens_.size()) {
    for (const WordId word : words) room_[word] = most;
  }

  std::size_t contexts_of(WordId word) const { return seen_[word].size(); }

  /// Reads the window of an occurrence, unless its word has such a context already.
  void read_around(Position at) {
    if (!take(at)) return;
    const auto [begin, end] = words_around(at, window_);
    std::fill(is_read_.begin() + begin, is_read_.begin() + end, true);
    for (Position other = begin; other < end; ++other) {
      const auto [from, to] = words_around(other, (window_ + 1) / 2);
      if (std::find(is_read_.begin() + from, is_read_.begin() + to, false) == is_read_.begin() + to)
        take(other);
    }
  }

  std::vector<Stretch> stretches() const {
    std::vector<Stretch> all;
    for (Position at = 1; at < tokens_.size(); ++at) {
      if (!is_read_[at]) continue;
      if (!is_read_[at - 1]) all.push_back({at, at, {}});
      ++all.back().end;
      if (is_slot_[at]) all.back().slots.push_back(at);
    }
    return all;
  }

 private:
  std::pair<Position, Position> words_around(Position at, int window) const {
    const auto [left, right] = context_at(tokens_, at, window);
    return {at - left.size() + (is_filler(left.front()) ? 0 : 1),
            at + right.size() + (is_filler(right.back()) ? 1 : 0)};
  }

  bool take(Position at) {
    std::vector<std::uint64_t>& seen = seen_[tokens_[at]];
    if (seen.size() == room_[tokens_[at]]) return false;
    const std::uint64_t context = context_identity(tokens_, at);
    if (std::ranges::count(seen, context) > 0) return false;
    seen.push_back(context);
    is_slot_[at] = true;
    return true;
  }

  std::span<const WordId> tokens_;
  int window_;
  /// By word: how many contexts it may have, and the identities of those that it has.
  std::vector<std::size_t> room_;
  std::vector<std::vector<std::uint64_t>> seen_;
  /// By position.
  std::vector<bool> is_read_;
  std::vector<bool> is_slot_;
};

}  // namespace

std::vector<Stretch> cover_words(const Corpus& corpus, std::span<const WordId> words,
                                 std::uint32_t contexts, int window, std::uint64_t seed) {
  constexpr std::uint64_t kCandidatesPerContext = 4;
  std::vector<WordId> by_count(words.begin(), words.end());
  std::ranges::sort(by_count, {},
                    [&](WordId word) { return std::pair(corpus.vocabulary().count(word), word); });
  const auto drawn = std::min<std::uint64_t>(kCandidatesPerContext * contexts, UINT32_MAX);
  const ContextSample candidates = sample_contexts(corpus, by_count, drawn, seed);
  Cover cover(corpus, words, 2 * std::size_t{contexts}, window);
  for (std::size_t i = 0; i < by_count.size(); ++i) {
    for (const Position at : shuffled(candidates.of(i), seed)) {
      if (cover.contexts_of(by_count[i]) >= contexts) break;
      cover.read_around(at);
    }
  }
  return cover.stretches();
}

}  // namespace pds
