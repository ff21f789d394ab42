#pragma once

#include <array>
#include <cmath>
#include <span>

namespace pds {

/// The size of `a` is that of both.
inline float dot(std::span<const float> a, std::span<const float> b) {
  std::array<float, 8> sums{};
  const std::size_t whole = a.size() - a.size() % sums.size();
  for (std::size_t i = 0; i < whole; i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  float sum = 0;
  for (std::size_t i = whole; i < a.size(); ++i) sum += a[i] * b[i];
  for (const float lane : sums) sum += lane;
  return sum;
}

/// A vector of about no length becomes 0.
inline void scale_to_length(std::span<float> vector, float length = 1) {
  const float own = std::sqrt(dot(vector, vector));
  for (float& value : vector) value = own > 1e-6F ? value * (length / own) : 0;
}

}  // namespace pds
