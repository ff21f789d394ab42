#include "thesaurus/queries/uses/thin_reading.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <set>
#include <string>

namespace pds {
namespace {

/// The tokens on each side of a chosen use, and of one that comes free, as in a build.
constexpr std::size_t kChosenReach = 8;
constexpr std::size_t kFreeReach = 4;

}  // namespace

ThinReading::ThinReading(const StoredCorpus& corpus,
                         std::span<const std::span<const PlacedUse>> words,
                         std::size_t fewest_units, std::size_t most_units, std::uint64_t tokens)
    : corpus_(corpus), is_read_(corpus.tokens().size()) {
  for (const auto uses : words) give_units(uses, fewest_units);
  for (std::size_t units = fewest_units; units < most_units && tokens_read_ < tokens;) {
    units = std::min(most_units, units + 1 + units / 4);
    for (const auto uses : words) {
      if (tokens_read_ < tokens) give_units(uses, units);
    }
  }
}

Span ThinReading::around(Span use, std::size_t reach) const {
  const TokenPages& tokens = corpus_.tokens();
  Position begin = use.start;
  Position end = use.start + use.length;
  for (std::size_t step = 0; step < reach; ++step) {
    if (tokens.token(begin - 1) != kSentenceStart) --begin;
    if (tokens.token(end) != kSentenceEnd) ++end;
  }
  return {begin, end - begin};
}

bool ThinReading::covers(Span use) const {
  if (!is_read_[use.start]) return false;
  const auto [start, length] = around(use, kFreeReach);
  return std::all_of(is_read_.begin() + start, is_read_.begin() + start + length, std::identity());
}

void ThinReading::give_units(std::span<const PlacedUse> uses, std::size_t units) {
  std::array<std::set<UseOrigin>, 2> covered;
  std::vector<PlacedUse> others;
  for (const PlacedUse& use : uses) {
    auto& own = covered[use.origin.is_b ? 1 : 0];
    if (own.size() == units) continue;
    if (covers(use.span)) {
      own.insert(use.origin);
    } else {
      others.push_back(use);
    }
  }
  std::erase_if(others, [&](const PlacedUse& use) {
    return covered[use.origin.is_b ? 1 : 0].size() == units;
  });
  std::ranges::sort(others, {}, [](const PlacedUse& use) { return mix_bits(use.span.start); });
  for (const PlacedUse& use : others) {
    auto& own = covered[use.origin.is_b ? 1 : 0];
    if (own.size() == units || !own.insert(use.origin).second) continue;
    const auto [start, length] = around(use.span, kChosenReach);
    for (Position at = start; at < start + length; ++at) {
      tokens_read_ += is_read_[at] ? 0 : 1;
      is_read_[at] = true;
    }
  }
}

WrittenSlot ThinReading::text_around(Span use) const {
  const auto text_of = [&](Position begin, Position end) {
    return corpus_.quote(begin, end - begin, 0).text.inside;
  };
  Position begin = use.start;
  Position end = use.start + use.length;
  const std::string inside = text_of(begin, end);
  while (is_read_[begin - 1]) --begin;
  const std::string head = text_of(begin, end);
  while (is_read_[end]) ++end;
  return {head.substr(0, head.size() - std::min(head.size(), inside.size())), inside,
          text_of(begin, end).erase(0, head.size())};
}

std::uint64_t tokens_read_before(const SlotModel& model) {
  std::vector<Position> slots;
  for (WordId word = 0; word < model.vocabulary_size(); ++word)
    std::ranges::copy(model.known_occurrences(word), std::back_inserter(slots));
  std::ranges::sort(slots);
  std::uint64_t tokens = 0;
  for (std::size_t i = 1; i < slots.size(); ++i)
    tokens += std::min<std::uint64_t>(slots[i] - slots[i - 1], 2 * kFreeReach + 1);
  return tokens;
}

}  // namespace pds
