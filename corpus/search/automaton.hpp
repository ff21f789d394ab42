#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "corpus/search/pattern.hpp"

namespace pds {

/// Glushkov's automaton of a pattern. It has a state for each token of the pattern, so a set of
/// states is one word, and a match never goes back to try another way.
class Automaton {
 public:
  /// Tokens of which every match has one.
  struct Needed {
    IdSet tokens;
    std::uint64_t occurrences;
  };

  /// A match must end in one of `last_tokens`, if those are given. Throws a UsageError if the
  /// pattern is too long, or needs no token at all.
  Automaton(const Pattern& pattern, const Lexicon& lexicon,
            const std::optional<IdSet>& last_tokens);

  /// The rarest first. There is one at least.
  const std::vector<Needed>& needed() const { return needed_; }
  /// The most tokens of a match, or Pattern::kAnyNumber.
  std::size_t longest() const { return longest_; }

  bool may_start(TokenId token) const { return first_tokens_.has(token); }
  /// The length of the longest match at `tokens`, which go on to the end of a sentence; else 0.
  /// Adds one to `steps` for each test of a token.
  std::uint32_t match(const TokenId* tokens, std::uint64_t& steps) const {
    std::uint32_t length = 0;
    std::uint32_t read = 0;
    for (States open = first_; open != 0; ++tokens) {
      ++read;
      States next = 0;
      for (; open != 0; open &= open - 1, ++steps) {
        const int state = std::countr_zero(open);
        if (!tokens_[state].has(*tokens)) continue;
        next |= follow_[state];
        if ((last_ >> state & 1) != 0 && (!last_tokens_ || last_tokens_->has(*tokens)))
          length = read;
      }
      open = next;
    }
    return length;
  }

 private:
  using States = std::uint64_t;
  struct Fragment;

  Fragment add(const Pattern& pattern);
  Fragment add_once(const Pattern& pattern);
  Fragment join(Fragment before, const Fragment& after);
  std::uint64_t occurrences(States states) const;
  IdSet tokens_of(States states) const;

  const Lexicon& lexicon_;
  /// By state. No set has a sentence's boundaries.
  std::vector<IdSet> tokens_;
  std::vector<std::uint64_t> occurrences_;
  std::array<States, kMostPatternTokens> follow_{};
  States first_ = 0;
  States last_ = 0;
  IdSet first_tokens_;
  std::optional<IdSet> last_tokens_;
  std::vector<Needed> needed_;
  std::size_t longest_ = 0;
};

}  // namespace pds
