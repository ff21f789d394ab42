#pragma once

#include <algorithm>
#include <cstdint>

namespace pds {

/// Embeddings need about so many tokens of training, so a smaller corpus is read several times.
inline constexpr std::uint64_t kTokensToLearn = 30'000'000;

inline std::uint64_t passes_for(std::uint64_t tokens) {
  constexpr std::uint64_t kMostPasses = 30;
  return std::clamp<std::uint64_t>(kTokensToLearn / (tokens + 1), 1, kMostPasses);
}

}  // namespace pds
