#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "similarity/similarity.hpp"

// A pretrained model knows little of a word that it cuts into pieces, so in a pair with such a word
// the score from scratch counts for more.
namespace pds {

struct CutWords {
  float boost = 0;
  /// For a cut word, the score from scratch that gains nothing: the mean r of the hubness step. NaN
  /// for a whole word.
  std::vector<float> levels;

  /// What a pair gains or loses, given its score from scratch.
  float gain(std::size_t a, std::size_t b, float scratch) const {
    const float level = std::fmax(levels[a], levels[b]);
    return std::isnan(level) ? 0 : boost * (scratch - level);
  }
};

/// The score from `scratch` plus its gain.
std::unique_ptr<Similarity> with_cut_words(std::unique_ptr<Similarity> scratch, CutWords cut);

}  // namespace pds
