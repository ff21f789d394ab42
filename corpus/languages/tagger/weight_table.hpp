#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "corpus/languages/tagger/features.hpp"

namespace pds {

/// A score for each tag, in three SIMD registers. Weights have 8 bits and a token has under 256
/// features, so sums fit.
class TagScores {
 public:
  TagScores() = default;
  explicit TagScores(std::span<const std::int8_t> weights) {
    for (std::size_t tag = 0; tag < weights.size(); ++tag) parts_[tag / 8][tag % 8] = weights[tag];
  }

  void operator+=(const TagScores& other) {
    parts_[0] += other.parts_[0];
    parts_[1] += other.parts_[1];
    parts_[2] += other.parts_[2];
  }

  /// The first of the best tags, without a branch.
  Pos best() const {
    constexpr int kTagSlots = 32;
    int best = parts_[0][0] * kTagSlots + kTagSlots - 1;
#pragma GCC unroll 16
    for (int tag = 1; tag < kUniversalTags; ++tag) {
      best = std::max(best, parts_[tag / 8][tag % 8] * kTagSlots + kTagSlots - 1 - tag);
    }
    return static_cast<Pos>(kTagSlots - 1 - (best & (kTagSlots - 1)));
  }

 private:
  using Part [[gnu::vector_size(16)]] = std::int16_t;
  Part parts_[3] = {};
};

/// Each feature's weights. A cuckoo table (Pagh and Rodler 2004): a feature has two possible slots,
/// so a look-up needs no branch, and those of one token overlap.
class WeightTable {
 public:
  /// `weights` has kUniversalTags for each feature.
  WeightTable(std::span<const Feature> features, std::span<const std::int8_t> weights);

  /// Zeros for a feature without weights.
  const TagScores& operator[](Feature feature) const { return rows_[row_of(feature)].scores; }

 private:
  struct alignas(64) Row {
    TagScores scores;
  };

  std::uint32_t first_slot(Feature feature) const { return feature >> shift_; }
  std::uint32_t second_slot(Feature feature) const { return (feature * 0x9e3779b1U) >> shift_; }
  /// The feature's slot plus one, or 0.
  std::uint32_t row_of(Feature feature) const {
    const auto row_if_there = [&](std::uint32_t slot) {
      return (slot + 1) & -static_cast<std::uint32_t>(keys_[slot] == feature);
    };
    return row_if_there(first_slot(feature)) | row_if_there(second_slot(feature));
  }
  bool place(Feature feature);

  int shift_;
  BigVector<Feature> keys_;  ///< 0 is a free slot.
  BigVector<Row> rows_;
};

}  // namespace pds
