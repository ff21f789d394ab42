#pragma once
#include <cstddef>
namespace pds {
inline constexpr std::size_t kHiddenUnits = 32;
inline constexpr float kScratchWeights[69 * 32 + 99] = {};
inline constexpr float kPretrainedWeights[75 * 32 + 99] = {};
}  // namespace pds
