#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "corpus/counting/matches.hpp"
#include "corpus/counting/relations.hpp"

namespace pds {

/// Which occurrences a concordance has, and in what order. Ties keep the order of the corpus.
struct LineRule {
  enum class Order : std::uint8_t { kCorpus, kLeft, kRight, kRandom };

  Order order = Order::kCorpus;
  std::uint64_t seed = 0;
  /// Only those that have this word, or some word, in this relation, or in any.
  std::optional<std::uint32_t> collocate;
  std::optional<WordRelation> relation;
  /// Needed to sort by a side, and for the last two.
  const WordTable* table = nullptr;
};

struct LinePage {
  BigVector<Span> spans;
  /// Of all pages.
  std::uint64_t total = 0;
};

/// Up to `top` lines after the first `offset`. It holds only a few times as many as those together.
LinePage page_of_lines(const Matches& matches, const LineRule& rule, std::size_t offset,
                       std::size_t top);

}  // namespace pds
