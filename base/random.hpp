#pragma once

#include <cstdint>

namespace pds {

/// SplitMix64's finaliser (Steele, Lea and Flood 2014): a bijection that spreads every bit.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// SplitMix64. The standard distributions differ between libraries; these draws are the same
/// everywhere. Each `stream` of a seed is an independent sequence.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix_bits(mix_bits(seed) + stream)) {}

  std::uint64_t next() { return mix_bits(state_ += 0x9e3779b97f4a7c15); }
  /// Uniform in [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }
  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace pds
