#pragma once

#include <cstdint>
#include <vector>

namespace pds {

/// Rounds numbers to the nearest of a few centres.
class Quantizer {
 public:
  /// Chooses up to `most` centres, at least one, with a small squared error on `sample`: it keeps
  /// cutting the group with the largest error at its mean. So an outlier gets a centre of its own,
  /// and a sample of no more than `most` distinct values loses nothing.
  Quantizer(std::vector<float> sample, std::size_t most);

  /// Rising. Just 0 for an empty sample.
  const std::vector<float>& centers() const { return centers_; }
  /// The index of the nearest centre.
  std::uint32_t index(float value) const {
    std::uint32_t place = 0;
    for (auto count = static_cast<std::uint32_t>(centers_.size()); count > 1; count -= count / 2) {
      place += count / 2 & -static_cast<std::uint32_t>(borders_[place + count / 2] < value);
    }
    return place;
  }

 private:
  std::vector<float> centers_;
  /// At i, halfway between the centres i - 1 and i. A double can lie between any two floats.
  std::vector<double> borders_;
};

}  // namespace pds
