#pragma once

#include "similarity/change/change.hpp"
#include "thesaurus/uses/parts.hpp"
#include "thesaurus/uses/uses.hpp"

namespace pds {

struct PlacedUse {
  Span span;
  UseOrigin origin;
};

/// A word is compared only if each side has it so often.
inline constexpr std::uint64_t kFewestToCompare = 10;
/// In a part with fewer documents than this, a unit is a passage and not a whole document.
inline constexpr std::uint64_t kFewestDocuments = 10;

inline UseOrigin origin_of(Span span, std::size_t document, bool is_b, bool by_passage) {
  constexpr Position kPassageTokens = 256;
  return {is_b, static_cast<std::uint32_t>(document), by_passage ? span.start / kPassageTokens : 0};
}

/// Some uses from each of up to `units` units of each side, sorted by their origin. Both are drawn
/// at random, so that a long document counts no more than a short one.
std::vector<PlacedUse> sample_sides(std::vector<PlacedUse> uses, std::size_t units);
/// The number of units on the side that has fewer, of a sorted sample.
std::size_t fewest_units(std::span<const PlacedUse> sample);

std::vector<Span> spans_of(std::span<const PlacedUse> uses);
std::vector<UseOrigin> origins_of(std::span<const PlacedUse> uses);

/// Warns if the parts have too few documents for q to tell much, and says whether they do.
bool warn_of_few_documents(const CorpusParts& parts, Observer& observer);

}  // namespace pds
