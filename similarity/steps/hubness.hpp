#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/runtime.hpp"
#include "similarity/similarity.hpp"

// A hub is a word that is near nearly every other. Cross-domain similarity local scaling (CSLS;
// Conneau et al. 2018) marks down each score by how near both words are to their neighbours anyway.
namespace pds {

/// r(a) for each target: its mean score with its `nearest` best other targets; 0 if it has none.
std::vector<float> hubness_of(const Similarity& similarity, std::size_t nearest,
                              const Runtime& runtime);

/// Keeps the share `weight` of each r's difference from their mean, for a milder correction.
void shrink_to_mean(std::span<float> hubness, float weight);

/// s(a, b) - (r(a) + r(b)) / 2. That is half of CSLS, so it ranks the same on the scale of s.
inline float without_hubness(float score, float hubness_a, float hubness_b) {
  return score - (hubness_a + hubness_b) / 2;
}

/// The same for every pair, computed when a row is asked for.
std::unique_ptr<Similarity> without_hubness(std::unique_ptr<Similarity> similarity,
                                            std::vector<float> hubness);

}  // namespace pds
