#pragma once

#include "lm/kernel/window_model.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// log10 of the probability of `filler` and the words after it, given the words before it. The
/// rest of the window's probability is the same for every filler.
double log10_filled_window(const LanguageModel& model, const SlotContext& context, WordId filler);

/// Equation 5 as the paper computes it: each word is put in the slot, and the window is scored.
/// It is the oracle of TemplateModel.
class WordByWordModel final : public WindowModel {
 public:
  /// `model` must outlive this.
  explicit WordByWordModel(const LanguageModel& model) : model_(model) {}

  std::size_t vocabulary_size() const override { return model_.vocabulary().size(); }
  void log10_weights(const SlotContext& context, std::span<double> weights) const override;

 private:
  const LanguageModel& model_;
};

}  // namespace pds
