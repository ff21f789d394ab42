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
/// So many units of each side are drawn.
inline constexpr std::size_t kUnitsToCompare = 100;

/// What counts as one observation, and what is shuffled as a whole: as a rule, a document is both.
class Units {
 public:
  /// `divide` is that of CompareOptions. Warns if q cannot tell what it seems to.
  Units(const StoredThesaurus& thesaurus, const CorpusParts& parts, const std::string& divide);

  UseOrigin origin_of(Span span, std::size_t document, bool is_b) const;

 private:
  /// Of the passages that stand for documents, if there are such.
  std::vector<Position> starts_;
  /// If so, a unit is a few hundred tokens of a document.
  bool are_few_ = false;
};

/// Some uses from each of up to `units` units of each side. Both are drawn at random, so that a
/// long document counts no more than a short one.
class SampleOfSides {
 public:
  explicit SampleOfSides(std::size_t units) : units_(units) {}

  bool may_draw(const PlacedUse& use) const {
    return lot_of_unit(use) <= highest_[use.origin.is_b ? 1 : 0];
  }
  void offer(const PlacedUse& use) {
    if (may_draw(use)) hold(use);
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

/// The number of units on the side that has fewer, of uses that are sorted by origin or position.
std::size_t fewest_units(std::span<const PlacedUse> sample);

std::vector<Span> spans_of(std::span<const PlacedUse> uses);
std::vector<UseOrigin> origins_of(std::span<const PlacedUse> uses);

/// The parts a and b, both within `where`.
CorpusParts two_parts(const StoredThesaurus& thesaurus, CompareOptions options);

/// For Change::measure.
inline std::string measure_name(bool tells_meaning) {
  return tells_meaning ? "meaning" : "use";
}
/// From `company_of_sides`.
void add_reasons(Change& change, const std::array<std::vector<WordId>, 2>& company,
                 const ThesaurusIndex& index);

}  // namespace pds
