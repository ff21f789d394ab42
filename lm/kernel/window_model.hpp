#pragma once

#include <cstdint>
#include <span>

#include "corpus/occurrence.hpp"

namespace pds {

/// The words on each side of an empty slot, both in the order of the text.
struct SlotContext {
  std::span<const WordId> left;
  std::span<const WordId> right;
};

/// Up to `window` words a side of the `length` words from `position`, inside their sentence. <s>
/// and </s> take a place when they fall inside the window.
SlotContext context_at(std::span<const WordId> tokens, Position position, int window,
                       std::size_t length = 1);
inline SlotContext context_of(const Slot& slot, int window) {
  return context_at(slot.sentence, slot.begin, window, slot.end - slot.begin);
}

/// Every word can fill a slot but the two sentence boundaries.
constexpr bool is_filler(WordId word) {
  return word != kSentenceStart && word != kSentenceEnd;
}

/// A model of p(b|c) that needs only the words next to the slot. Safe from several threads at once.
class WindowModel {
 public:
  virtual ~WindowModel() = default;

  virtual std::size_t vocabulary_size() const = 0;
  /// Sets `weights[b]` to log10 p(b|context) plus any one constant, for every word b; to minus
  /// infinity for a word that cannot fill the slot.
  virtual void log10_weights(const SlotContext& context, std::span<double> weights) const = 0;
  /// Equation 5: sets `probabilities[b]` to p(b|context). All are 0 if nothing can fill the slot.
  void fill(const SlotContext& context, std::span<double> probabilities) const;
};

}  // namespace pds
