#include "corpus/search/automaton.hpp"

#include <algorithm>
#include <utility>

namespace pds {
namespace {

template <class Visit>
void for_each_state(std::uint64_t states, const Visit& visit) {
  for (; states != 0; states &= states - 1) visit(std::countr_zero(states));
}

std::uint64_t occurrences_of(const IdSet& tokens, const Lexicon& lexicon) {
  std::uint64_t sum = 0;
  tokens.for_each([&](TokenId id) { sum += lexicon.tokens()[id].count; });
  return sum;
}

}  // namespace

/// The states of a part of the pattern.
struct Automaton::Fragment {
  States first = 0;
  States last = 0;
  /// Every match passes through one state of each. None if the fragment may match no token.
  std::vector<States> needed;
  std::size_t longest = 0;

  bool is_optional() const { return needed.empty(); }
};

Automaton::Automaton(const Pattern& pattern, const Lexicon& lexicon,
                     const std::optional<IdSet>& last_tokens)
    : lexicon_(lexicon), last_tokens_(last_tokens) {
  Fragment whole = add(pattern);
  if (whole.is_optional())
    throw UsageError("every token of this pattern is optional; make one of them necessary");
  first_ = whole.first;
  first_tokens_ = tokens_of(first_);
  last_ = whole.last;
  longest_ = whole.longest;
  // More would cost more to look up than they save.
  constexpr std::size_t kMostNeeded = 3;
  std::ranges::stable_sort(whole.needed, {}, [&](States states) { return occurrences(states); });
  whole.needed.resize(std::min(whole.needed.size(), kMostNeeded));
  for (const States states : whole.needed) {
    IdSet tokens = tokens_of(states);
    if (longest_ == 1 && last_tokens_) tokens &= *last_tokens_;
    const std::uint64_t count =
        longest_ == 1 ? occurrences_of(tokens, lexicon) : occurrences(states);
    needed_.push_back({std::move(tokens), count});
  }
}

std::uint64_t Automaton::occurrences(States states) const {
  std::uint64_t sum = 0;
  for_each_state(states, [&](int state) { sum += occurrences_[state]; });
  return sum;
}

IdSet Automaton::tokens_of(States states) const {
  IdSet tokens(lexicon_.tokens().size());
  for_each_state(states, [&](int state) { tokens |= tokens_[state]; });
  return tokens;
}

Automaton::Fragment Automaton::join(Fragment before, const Fragment& after) {
  for_each_state(before.last, [&](int state) { follow_[state] |= after.first; });
  if (before.is_optional()) before.first |= after.first;
  before.last = after.last | (after.is_optional() ? before.last : 0);
  before.needed.insert(before.needed.end(), after.needed.begin(), after.needed.end());
  before.longest += std::min(after.longest, Pattern::kAnyNumber - before.longest);
  return before;
}

Automaton::Fragment Automaton::add(const Pattern& pattern) {
  // x{2,4} is x x (x x?)?, and x{2,} is x x+.
  const bool is_endless = pattern.most == Pattern::kAnyNumber;
  const std::size_t copies = is_endless ? std::max<std::size_t>(pattern.least, 1) : pattern.most;
  Fragment rest;
  for (std::size_t copy = copies; copy > 0; --copy) {
    Fragment one = add_once(pattern);
    if (is_endless && copy == copies) {
      for_each_state(one.last, [&](int state) { follow_[state] |= one.first; });
      one.longest = Pattern::kAnyNumber;
    }
    rest = join(std::move(one), rest);
    if (copy > pattern.least) rest.needed.clear();
  }
  return rest;
}

Automaton::Fragment Automaton::add_once(const Pattern& pattern) {
  Fragment all;
  if (pattern.kind == Pattern::kSequence) {
    for (const Pattern& part : pattern.parts) all = join(std::move(all), add(part));
  } else if (pattern.kind == Pattern::kChoice) {
    if (pattern.parts.size() == 1) return add(pattern.parts.front());
    all.needed = {0};
    for (const Pattern& part : pattern.parts) {
      const Fragment one = add(part);
      all.first |= one.first;
      all.last |= one.last;
      all.longest = std::max(all.longest, one.longest);
      if (one.is_optional()) all.needed.clear();
      if (all.is_optional()) continue;
      all.needed[0] |=
          *std::ranges::min_element(one.needed, {}, [&](States some) { return occurrences(some); });
    }
  } else {
    if (tokens_.size() == kMostPatternTokens) {
      throw UsageError(
          "this pattern has more than {} tokens once its repetitions are written out; shorten it, "
          "or write * for a long repetition",
          kMostPatternTokens);
    }
    const States state = States{1} << tokens_.size();
    IdSet& tokens = tokens_.emplace_back(*pattern.tokens);
    tokens.remove(kSentenceStart);
    tokens.remove(kSentenceEnd);
    occurrences_.push_back(occurrences_of(tokens, lexicon_));
    all = {state, state, {state}, 1};
  }
  return all;
}

}  // namespace pds
