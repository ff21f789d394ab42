#pragma once

#include <cstdint>
#include <span>

#include "corpus/occurrence.hpp"

namespace pds {

/// The words on each side of an empty slot, both in the order of the text.
struct SlotContext {
  std::span<const WordId> left;
  std::span<const WordId> right;

  /// A hash of both sides.
  std::uint64_t identity() const;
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

}  // namespace pds
