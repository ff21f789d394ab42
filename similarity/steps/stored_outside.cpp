#include <algorithm>

#include "similarity/steps/outside.hpp"
#include "similarity/steps/step.hpp"

namespace pds {

bool StoredOutside::is_used() const {
  return index_.has("outside.words");
}

OutsideWord StoredOutside::word(WordId word) const {
  const auto stored = stored_for<OutsideWord>(index_, "outside.words", vocabulary_size_, word);
  return stored.empty() ? OutsideWord() : stored[0];
}

std::span<const WordId> StoredOutside::here(WordId word) const {
  return list("outside.here", word);
}

std::span<const WordId> StoredOutside::elsewhere(WordId word) const {
  return list("outside.elsewhere", word);
}

// A short list is filled up with the id of no word.
std::span<const WordId> StoredOutside::list(std::string_view section, WordId word) const {
  const auto stored = stored_for<WordId>(index_, section, vocabulary_size_, word);
  index_.require(std::ranges::all_of(stored, [&](WordId id) { return id < vocabulary_size_; }),
                 "a list has an unknown word");
  return {stored.begin(), std::ranges::find(stored, kUnknownWord)};
}

}  // namespace pds
