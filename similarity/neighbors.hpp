#pragma once

#include <span>
#include <vector>

#include "base/runtime.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// Stands for a support that was not counted.
inline constexpr std::uint8_t kUncounted = UINT8_MAX;

struct Neighbor {
  TargetIndex target;
  float score;
  /// See Support.
  std::uint8_t support = kUncounted;
};

/// For each of `words`, its `top` nearest other targets, best first; ties go to the lower id.
/// Targets that the similarity does not cover have no neighbours and are in no list. Nor does a
/// list hold a word that scores minus infinity, or that lacks the support that the similarity asks
/// for.
std::vector<std::vector<Neighbor>> nearest_neighbors(const Similarity& similarity,
                                                     std::span<const TargetIndex> words,
                                                     std::size_t top, const Runtime& runtime);
/// The same for every target.
std::vector<std::vector<Neighbor>> nearest_neighbors(const Similarity& similarity, std::size_t top,
                                                     const Runtime& runtime);

/// About the memory that it takes.
std::uint64_t ranking_bytes(std::size_t words, std::size_t targets, std::size_t top, int threads);

}  // namespace pds
