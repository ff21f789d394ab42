#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "corpus/store/stored_corpus.hpp"

// A name, an abbreviation, a part of a longer word or another spelling is no change of meaning.
namespace pds {

/// Tells the uses of a word as a word from those that only look like it.
class PlainUses {
 public:
  /// The corpus must outlive this.
  explicit PlainUses(const StoredCorpus& corpus);

  /// False for "Moon" in the middle of a sentence, for "moon" in "Ki-moon", and for "°C".
  bool has(Span use) const;
  /// Whether a full stop follows at once. It nearly always does after an abbreviation.
  bool has_full_stop(Span use) const { return is_joined(use.start + use.length, "."); }
  /// In its first word, or between that and the second.
  bool has_hyphen(Span use) const;

 private:
  /// Whether the token at this place is `mark`, with no space before it.
  bool is_joined(Position at, std::string_view mark) const;
  bool follows_at_once(Position at) const;

  const TokenPages& tokens_;
  /// By tag. Capitals mark no name among words that mostly have them, as German nouns do.
  std::array<bool, UINT8_MAX + 1> capitals_tell_{};
};

/// Whether two lemmas may be one word, as "co-operation" and "cooperation" or "labour" and "labor".
bool are_spelt_alike(std::string_view a, std::string_view b);

}  // namespace pds
