#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "thesaurus/queries/uses/sides.hpp"

namespace pds {

/// The little text that a slow model reads for the uses of all words. Rare words choose theirs
/// first, and the other words in that text come free.
class ThinReading {
 public:
  /// `words` has the uses of each word in the order of the text, the rarest word first. Each gets
  /// `fewest_units` on both sides, and then more and more, until `tokens` have been chosen.
  ThinReading(const StoredCorpus& corpus, std::span<const std::span<const PlacedUse>> words,
              std::size_t fewest_units, std::size_t most_units, std::uint64_t tokens);

  /// Whether enough is read on both sides of a use.
  bool covers(Span use) const;
  /// The stretch of chosen text around a use that it covers.
  WrittenSlot text_around(Span use) const;

 private:
  Span around(Span use, std::size_t reach) const;
  void give_units(std::span<const PlacedUse> uses, std::size_t units);

  const StoredCorpus& corpus_;
  /// By position.
  std::vector<bool> is_read_;
  std::uint64_t tokens_read_ = 0;
};

/// No more than the tokens that a model read when the thesaurus was built.
std::uint64_t tokens_read_before(const SlotModel& model);

}  // namespace pds
