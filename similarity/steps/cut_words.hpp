#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "base/runtime.hpp"
#include "similarity/similarity.hpp"

// A pretrained model knows little of a word that it cuts into pieces. So in a pair with such a
// word, a share of the model's score is replaced by the score from scratch.
namespace pds {

struct CutWords {
  float share = 0;
  /// That with which the score from scratch comes, and which its share does not have.
  float scratch_weight = 1;
  /// For a cut word, how much higher near neighbours score from scratch than by the model. NaN for
  /// a whole word.
  std::vector<float> levels;

  /// What a pair gains or loses by the exchange.
  float gain(std::size_t a, std::size_t b, float pretrained, float scratch) const {
    const float level = std::fmax(levels[a], levels[b]);
    return std::isnan(level) ? 0 : share * (scratch / scratch_weight - level - pretrained);
  }
};

/// The sum of the two, with each pair's gain. Sets `cut.levels`.
std::unique_ptr<Similarity> with_cut_words(std::unique_ptr<Similarity> pretrained,
                                           std::unique_ptr<Similarity> scratch,
                                           const std::function<bool(TargetIndex)>& is_cut,
                                           CutWords& cut, const Runtime& runtime);

}  // namespace pds
