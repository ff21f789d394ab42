#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "corpus/pos.hpp"

// WordNet's word lists and lists of irregular forms, as built into the program. Words are in lower
// case.
namespace pds {

inline constexpr std::array kOpenClasses = {Pos::kNoun, Pos::kVerb, Pos::kAdj, Pos::kAdv};

/// How common a word is as one of kOpenClasses: 0 if WordNet lacks it, else its count of senses,
/// those attested in a corpus counting four times.
int familiarity(std::string_view word, Pos pos);
/// The same by bisection of the sorted list, without the hash index that heavy use builds.
int familiarity_by_search(std::string_view word, Pos pos);

/// The base forms of an irregular word, separated by spaces; empty for a regular one.
std::string_view irregular_bases(std::string_view word, Pos pos);

}  // namespace pds
