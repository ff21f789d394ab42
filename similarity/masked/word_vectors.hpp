#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/occurrence.hpp"
#include "similarity/masked/encoder.hpp"

namespace pds {

/// How a slot's vector is kept: as floats, or as one float that scales signed bytes.
struct SlotCoding {
  std::uint32_t dimensions = 0;
  std::uint32_t exact = 0;

  /// The floats whose room it takes.
  std::size_t length() const { return exact != 0 ? dimensions : 1 + (dimensions + 3) / 4; }
  void pack(std::span<const float> vector, std::span<float> packed) const;
  void unpack(std::span<const float> packed, float* vector) const;
};

/// All that a masked model had to say of a corpus's words.
class WordVectors {
 public:
  struct OfWord {
    /// Rising.
    std::span<const Position> positions;
    /// A packed vector for each of those.
    std::span<const float> slots;
    /// WordOutputs::rows.
    std::span<const float> outputs;
  };
  struct Lists {
    std::vector<Position> positions;
    std::vector<float> slots;
    WordOutputs outputs;
  };

  /// `lists` are by word id.
  WordVectors(SlotCoding coding, std::vector<Lists> lists);
  /// Each word's sections are checked when it is first asked for.
  explicit WordVectors(const Container& file);
  void write(ContainerWriter& writer) const;

  SlotCoding coding() const { return coding_; }
  std::size_t size() const { return starts_.size() - 1; }
  bool is_cut(WordId word) const { return cut_[word] != 0; }
  /// Empty for a word that is no target.
  OfWord of(WordId word) const;

 private:
  SlotCoding coding_;
  /// Where each word's positions start, then their end.
  std::vector<std::uint64_t> starts_;
  std::vector<std::uint8_t> cut_;
  /// One or the other.
  std::vector<Lists> lists_;
  std::optional<Container> file_;
};

/// Of some packed vectors.
std::vector<float> mean_vector(SlotCoding coding, std::span<const float> packed);

}  // namespace pds
