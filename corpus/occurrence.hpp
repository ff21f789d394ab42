#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/vocabulary.hpp"

namespace pds {

/// An index into a corpus's tokens.
using Position = std::uint32_t;

/// Some consecutive tokens of one sentence.
struct Span {
  Position start;
  std::uint32_t length = 1;

  auto operator<=>(const Span&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A label and its occurrences, which it does not own: a word, a term, one sense, a word in one
/// part of a corpus.
struct Group {
  Group(WordId label, std::span<const Span> occurrences) : word(label), spans(occurrences) {}
  /// Occurrences of one token need half the memory, which counts in a build's sample of all words.
  Group(WordId label, std::span<const Position> tokens) : word(label), positions(tokens) {}

  std::size_t size() const { return spans.size() + positions.size(); }
  Span operator[](std::size_t i) const { return spans.empty() ? Span{positions[i]} : spans[i]; }

  /// The token that stands for the group in the slots of others. Groups may share it.
  WordId word;
  /// One of the two is empty.
  std::span<const Span> spans;
  std::span<const Position> positions;
};

/// A sentence as it was written, cut around an occurrence.
struct WrittenSlot {
  std::string left;
  std::string inside;
  std::string right;
};

/// One occurrence in its whole sentence.
struct Slot {
  /// From <s> to </s>.
  std::vector<WordId> sentence;
  /// The occurrence is sentence[begin, end).
  std::size_t begin = 0;
  std::size_t end = 0;
  /// A call, since it may have to read from disk. Null if the corpus kept no sources.
  std::function<WrittenSlot()> written;
  /// Where the occurrence starts in the corpus. None for a sentence from elsewhere.
  std::optional<Position> position;
  /// What SlotModel::read_ahead has worked out.
  std::any reading;
};

/// The slot of `length` tokens from `start`, in sentences whose tokens `token_at` gives.
template <class TokenAt>
Slot cut_slot(const TokenAt& token_at, Position start, std::uint32_t length) {
  Position at = start;
  while (token_at(at) != kSentenceStart) --at;
  Slot slot{.begin = start - at, .end = start - at + length, .position = start};
  slot.sentence.reserve(slot.end + 32);
  do {
    slot.sentence.push_back(token_at(at++));
  } while (slot.sentence.back() != kSentenceEnd);
  return slot;
}

}  // namespace pds
