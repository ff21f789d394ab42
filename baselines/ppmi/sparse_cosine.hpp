#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "baselines/ppmi/sparse_rows.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// Some of the dimensions of the targets' sparse vectors, given feature by feature.
struct alignas(64) FeatureColumns {
  explicit FeatureColumns(std::size_t targets) : squared_lengths(targets) {}

  /// Adds a feature: the targets that have it, each once, with their weights.
  void add(SparseRow weights);

  std::vector<double> squared_lengths;
  /// Features of many targets, and of a few. One of a single target adds only to its length.
  SparseRows common, rare;
};

class SparseSimilarity : public Similarity {
 public:
  /// The target's vector over its length, by rising feature, without the features that no other
  /// target has. The dot product of two is their score.
  virtual std::vector<SparseEntry> unit_vector(TargetIndex target) const = 0;
};

/// One for each target set.
using SparseSimilarities = std::vector<std::unique_ptr<SparseSimilarity>>;

/// The cosine of the vectors that `parts` (one or more) hold between them; 0 for a vector of zeros.
std::unique_ptr<SparseSimilarity> sparse_cosine(std::vector<FeatureColumns> parts, int threads);

}  // namespace pds
