#pragma once
#include <cstddef>
namespace pds {
inline constexpr std::size_t kHiddenUnits = 32;
inline constexpr float kPairWeights[76 * 32 + 99] = {};
}  // namespace pds
