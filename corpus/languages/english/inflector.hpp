#pragma once

#include <string>
#include <string_view>

#include "corpus/pos.hpp"

// From an English lemma to its forms. Words are in lower case.
namespace pds {

enum class Inflection { kNone, kS, kPast, kParticiple, kIng, kComparative, kSuperlative };

/// A long adjective or adverb gets "more" or "most" before it.
std::string inflect(std::string_view lemma, Pos pos, Inflection inflection);
/// Which form of `lemma` the word `form` is. The text around it tells "has bought" from "bought".
Inflection inflection_of(std::string_view form, std::string_view lemma, Pos pos,
                         std::string_view before, std::string_view after = "");

}  // namespace pds
