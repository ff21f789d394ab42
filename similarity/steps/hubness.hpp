#pragma once

#include <span>
#include <vector>

#include "similarity/neighbors.hpp"

namespace pds {

/// How near the targets are to their neighbours.
struct Hubness {
  explicit Hubness(std::span<const std::vector<Neighbor>> lists);

  /// r(a), the mean score of each list; 0 for an empty one.
  std::vector<float> of_targets;
  float mean;
};

}  // namespace pds
