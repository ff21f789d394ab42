#pragma once

#include <vector>

#include "lm/kernel/slot_index.hpp"
#include "lm/kernel/window_model.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// The slot distributions of a back-off model, exactly, from the product that SlotIndex states.
/// A *template* is an n-gram with one word blanked: (j, r) is the one made of the j words before a
/// context's slot and the r words after it. Only the fillers that a template was stored with
/// differ from their unigram weight, so no word is scored on its own. docs/method.md explains it.
/// Safe from several threads at once.
class TemplateModel {
 public:
  /// `model` must outlive this. `slot_first` is empty, or its `slot_first_trie`.
  TemplateModel(const LanguageModel& model, SlotIndex index,
                std::vector<TrieLevel> slot_first = {});

  std::size_t vocabulary_size() const { return model_.vocabulary().size(); }
  /// As `weigh_word_by_word`, but for a constant that is added to every weight.
  void log10_weights(const SlotContext& context, std::span<double> weights) const;
  /// Equation 5: sets `probabilities[b]` to p(b|context). All are 0 if nothing can fill the slot.
  void fill(const SlotContext& context, std::span<double> probabilities) const;

  const LanguageModel& language_model() const { return model_; }
  const SlotIndex& index() const { return index_; }
  std::span<const TrieLevel> slot_first() const { return slot_first_; }
  /// log10 phi of each unigram; minus infinity for the words that are no fillers.
  std::span<const double> unigram_log10_phi() const { return unigram_log10_phi_; }

 private:
  const LanguageModel& model_;
  SlotIndex index_;
  std::vector<TrieLevel> slot_first_;
  std::vector<double> unigram_log10_rho_;
  std::vector<double> unigram_log10_phi_;
};

}  // namespace pds
