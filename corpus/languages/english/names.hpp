#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "corpus/languages/language.hpp"

// The tagger takes capitals for a sign of a name, and so splits a term such as "RNA" between NOUN
// and PROPN. The corpus as a whole shows that these are one word, while "Bush" and "bush" are two.
namespace pds {

/// The new token of each of `words` that is to have another, by its index.
std::map<std::size_t, std::string> merge_nouns_and_names(std::span<const SpelledToken> words);

}  // namespace pds
