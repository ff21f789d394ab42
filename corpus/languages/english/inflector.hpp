#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "corpus/occurrence.hpp"
#include "corpus/pos.hpp"

// From an English lemma to its forms. Words are in lower case.
namespace pds {

enum class Inflection { kNone, kS, kPast, kParticiple, kIng, kComparative, kSuperlative };

/// A long adjective or adverb gets "more" or "most" before it.
std::string inflect(std::string_view lemma, Pos pos, Inflection inflection);
/// Each form of one word, the lemma first.
std::vector<std::string> inflected_forms(std::string_view lemma, Pos pos);
/// Which form of `lemma` the word `form` is. The text around it tells "has bought" from "bought".
Inflection inflection_of(std::string_view form, std::string_view lemma, Pos pos,
                         std::string_view before, std::string_view after = "");
/// As `Language::inflect_like`. Only the head of a term inflects.
std::string inflect_term_like(std::string_view lemma, Pos pos, std::string_view model_lemma,
                              const WrittenSlot& model);

}  // namespace pds
