#pragma once

#include "lm/kernel/window_model.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// log10 of the probability of `filler` and the words after it, given the words before it. The
/// rest of the window's probability is the same for every filler.
double log10_filled_window(const LanguageModel& model, const SlotContext& context, WordId filler);

/// The numerators of equation 5 as the paper computes them: each word is put in the slot, and the
/// window is scored. A word that is no filler gets minus infinity. It is TemplateModel's oracle.
void weigh_word_by_word(const LanguageModel& model, const SlotContext& context,
                        std::span<double> weights);

}  // namespace pds
