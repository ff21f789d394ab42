#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/vocabulary.hpp"

// The lists of neighbours in the index of a thesaurus. Its queries read them, and so does a build
// that has it as its background.
namespace pds {

inline constexpr FileKind kThesaurusFile{"thesaurus", 5};
inline constexpr const char* kIndexName = "thesaurus.pds";

struct StoredNeighbor {
  WordId word;
  float score;
};

/// A neighbour's confidence in 250ths, or this for an opposite.
inline constexpr std::uint8_t kOppositeMark = 255;
inline constexpr float kConfidenceSteps = 250;

/// `lists` are by word id.
void write_lists(ContainerWriter& writer, std::span<const std::vector<StoredNeighbor>> lists);

/// They are checked as they are read, a block at a time.
class StoredLists {
 public:
  /// `index` must outlive this.
  StoredLists(const Container& index, std::size_t vocabulary_size);

  bool has(WordId word) const { return starts_[word + 1] > starts_[word]; }
  /// Best first.
  std::span<const StoredNeighbor> of(WordId word) const;
  /// The word's share of a section that has a byte for each entry of the lists. Empty if the
  /// section is empty or missing.
  std::span<const std::uint8_t> bytes_of(WordId word, std::string_view section) const;

 private:
  const Container& index_;
  /// How many neighbours the words before each have, then all.
  std::span<const std::uint64_t> starts_;
};

}  // namespace pds
