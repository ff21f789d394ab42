#pragma once

#include <span>

#include "thesaurus/queries/uses/group_words.hpp"

namespace pds {

/// Gives each part its own words for each sense, and each sense the words that hold in all the
/// parts. `uses` has, for each part, the sampled uses of each sense.
void label_senses(const WordStudy& study, std::span<const UseGroups> uses, WordComparison& found);

/// As a sense is when it has been found, and the reader has not yet given it a name.
bool is_named_by_its_words(const Sense& sense);

}  // namespace pds
