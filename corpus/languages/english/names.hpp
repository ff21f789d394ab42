#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "corpus/pos.hpp"

// The tagger takes capitals for a sign of a name, and so splits a term such as "RNA" between NOUN
// and PROPN. The corpus as a whole shows that these are one word, while "Bush" and "bush" are two.
namespace pds {

constexpr bool is_noun_or_name(Pos pos) {
  return pos == Pos::kNoun || pos == Pos::kPropn;
}

/// How often a spelling was given a token.
struct SpelledToken {
  std::string_view spelling;  ///< Empty if unknown, as for a word that came with its tag.
  std::string_view token;
  std::uint64_t count = 0;
};

/// The new token of each of `words` that is to have another, by its index.
std::map<std::size_t, std::string> merge_nouns_and_names(std::span<const SpelledToken> words);

/// The form under which a corpus records such a change. Its tag sets it apart from words' forms,
/// which are in lower case.
inline std::string retagging_key(std::string_view spelling, Pos tagged) {
  return std::string(spelling).append("/").append(pos_name(tagged));
}

}  // namespace pds
