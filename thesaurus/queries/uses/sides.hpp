#pragma once

#include <set>

#include "base/random.hpp"
#include "similarity/change/change.hpp"
#include "thesaurus/queries/uses/parts.hpp"
#include "thesaurus/queries/uses/uses.hpp"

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

/// Some uses from each of up to `units` units of each side. Both are drawn at random, so that a
/// long document counts no more than a short one.
class SampleOfSides {
 public:
  explicit SampleOfSides(std::size_t units) : units_(units) {}

  void offer(const PlacedUse& use) {
    if (lot_of_unit(use) <= highest_[use.origin.is_b ? 1 : 0]) hold(use);
  }
  /// Sorted by their origin.
  std::vector<PlacedUse> take();

 private:
  /// The units with the lowest lots are drawn.
  static std::uint64_t lot_of_unit(const PlacedUse& use) {
    return mix_bits(std::uint64_t{use.origin.document} << 32 | use.origin.unit);
  }
  void hold(const PlacedUse& use);

  std::size_t units_;
  /// By side: the lowest lots so far, and the highest that can still be drawn.
  std::array<std::set<std::uint64_t>, 2> lots_;
  std::array<std::uint64_t, 2> highest_{UINT64_MAX, UINT64_MAX};
  std::vector<PlacedUse> held_;
};

/// The number of units on the side that has fewer, of a sorted sample.
std::size_t fewest_units(std::span<const PlacedUse> sample);

std::vector<Span> spans_of(std::span<const PlacedUse> uses);
std::vector<UseOrigin> origins_of(std::span<const PlacedUse> uses);

/// The parts a and b, both within `where`.
CorpusParts two_parts(const StoredThesaurus& thesaurus, CompareOptions options);

/// Warns if the parts have too few documents for q to tell much, and says whether they do.
bool warn_of_few_documents(const CorpusParts& parts, Observer& observer);

}  // namespace pds
