#include "similarity/pds/pds_evidence.hpp"

#include <cmath>

#include "lm/kernel/word_by_word_model.hpp"

namespace pds {

std::vector<double> filler_probabilities(const LanguageModel& model, std::span<const WordId> tokens,
                                         int window, std::span<const Position> positions,
                                         std::span<const float> log10_observed, WordId b) {
  std::vector<double> probabilities;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const SlotContext context = context_at(tokens, positions[i], window);
    const double log10_ratio = log10_filled_window(model, context, b) -
                               log10_filled_window(model, context, tokens[positions[i]]);
    probabilities.push_back(std::pow(10.0, log10_observed[i] + log10_ratio));
  }
  return probabilities;
}

}  // namespace pds
