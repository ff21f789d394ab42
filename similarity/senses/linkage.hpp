#pragma once

#include <cstddef>
#include <vector>

#include "similarity/dense/dense_rows.hpp"

namespace pds {

/// Average-linkage clustering of unit vectors: the two clusters whose uses have the highest mean
/// product are merged, again and again.
class Linkage {
 public:
  explicit Linkage(const DenseRows& uses);

  /// The cluster of each use, from 0, when so many are left.
  std::vector<std::size_t> labels(std::size_t clusters) const;
  /// How many are left when any two have a mean cosine distance of more than `width`.
  std::size_t clusters_at(float width) const;

 private:
  struct Merge {
    std::size_t kept;
    std::size_t gone;
    float likeness;
  };

  std::size_t uses_;
  std::vector<Merge> merges_;
};

/// The same clusters in the same order, numbered from 0 without gaps.
std::vector<std::size_t> renumbered(std::vector<std::size_t> labels);

}  // namespace pds
