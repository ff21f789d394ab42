#pragma once

#include <array>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"

namespace pds {

/// What a word tends to be about. Its length is 1, or 0 for a word without content.
using TopicVector = std::array<float, 96>;

/// By word id: the word's positive pointwise mutual information with the content words near it,
/// reduced to its main directions by subspace iteration (Halko et al. 2011), and centred.
std::vector<TopicVector> topic_vectors(const Corpus& corpus, const Runtime& runtime);

inline void add_scaled(TopicVector& sum, float factor, const TopicVector& term) {
  const TopicVector copy = term;  // That lets the compiler use SIMD, since it cannot be `sum`.
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * copy[i];
}

}  // namespace pds
