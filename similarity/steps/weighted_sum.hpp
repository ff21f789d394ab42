#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>

#include "similarity/similarity.hpp"

namespace pds {

/// The natural logarithm of a score that may be 0, which counts as the least normal float.
inline float finite_log(float score) {
  return std::log(std::max(score, std::numeric_limits<float>::min()));
}

/// How one method's score enters a sum of several.
struct Weighting {
  float weight = 1;
  /// For probabilities, which differ by factors.
  bool logarithm = false;
  /// For a cosine of sparse vectors, whose small values tell most. If this is above 0, the score
  /// counts as log(1 + score / knee) / 8, which has about the range of the cosine itself.
  float knee = 0;

  bool operator==(const Weighting&) const = default;
  float operator()(float score) const {
    if (knee > 0) return weight / 8 * std::log(1 + score / knee);
    return weight * (logarithm ? finite_log(score) : score);
  }
};

/// One plain method's scores of a target set.
struct Opinion {
  Weighting weighting;
  std::shared_ptr<const Similarity> scores;
  /// Whether it reads the words themselves, as a pretrained model does, beside their contexts.
  bool reads_words = false;
};

/// The sum of one or more opinions, computed when a row is asked for. It covers the targets that
/// all of them cover.
std::unique_ptr<Similarity> weighted_sum(std::span<const Opinion> opinions);

}  // namespace pds
