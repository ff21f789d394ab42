#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/morphology/morphology.hpp"

namespace pds {

/// Finds "fängt ... an". One of the sorted `particles` that ends a clause belongs to the verb
/// before it, if the dictionary has the two as one verb or the particle is tagged as a preposition.
std::vector<SeparatedVerb> find_separated_verbs(std::span<const std::string_view> forms,
                                                std::span<const Pos> tags,
                                                std::span<const std::string> particles,
                                                const Morphology& morphology);

}  // namespace pds
