#pragma once

#include <string_view>

#include "corpus/languages/language.hpp"

namespace pds {

/// By WordNet: direct if their synsets are antonyms, and indirect if one or both belong to a synset
/// just below an antonym, or to an adjective's satellite. Nouns also count in their senses as
/// verbs, as "rise" and "drop" do. Words that are on one side of an opposition more directly than
/// they are on both are not opposed.
Antonymy antonymy_of(std::string_view a, std::string_view b, Pos pos);

}  // namespace pds
