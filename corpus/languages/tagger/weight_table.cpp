#include "corpus/languages/tagger/weight_table.hpp"

#include <bit>
#include <utility>

namespace pds {

WeightTable::WeightTable(std::span<const Feature> features, std::span<const std::int8_t> weights)
    : shift_(std::countl_zero(static_cast<std::uint32_t>(2 * features.size() + 1))) {
  for (;; --shift_) {
    keys_.assign(std::size_t{1} << (32 - shift_), 0);
    if (std::ranges::all_of(features, [&](Feature feature) { return place(feature); })) break;
  }
  rows_.resize(keys_.size() + 1);
  for (std::size_t index = 0; index < features.size(); ++index) {
    if (features[index] == 0) continue;
    rows_[row_of(features[index])] = {
        TagScores(weights.subspan(index * kUniversalTags, kUniversalTags))};
  }
}

/// Each feature that is pushed out moves to its other slot. False if that goes on for too long.
bool WeightTable::place(Feature feature) {
  constexpr int kMostMoves = 500;
  if (row_of(feature) != 0) return true;
  std::uint32_t slot = first_slot(feature);
  for (int moves = 0; moves < kMostMoves && feature != 0; ++moves) {
    std::swap(feature, keys_[slot]);
    slot ^= first_slot(feature) ^ second_slot(feature);
  }
  return feature == 0;
}

}  // namespace pds
