#pragma once

#include <string>

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// `word` in the form that `original` has in the sentence. English goes by rule. In another
/// language it is the one of the word's forms in the corpus that ends most like the original.
std::string inflect_like(const StoredThesaurus& thesaurus, WordId word, WordId original,
                         const WrittenSlot& sentence);

}  // namespace pds
