#pragma once

#include <span>
#include <string>
#include <vector>

#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/morphology/morphology.hpp"

namespace pds {

/// The lemma of each of a corpus's forms, in whatever order they come. A guess gains by the other
/// forms that may have it: "барышню" is "барышня" where "барышней" and "барышня" occur too.
std::vector<std::string> lemmas_in_corpus(const Morphology& morphology,
                                          std::span<const TaggedForm> forms,
                                          const Runtime& runtime);

}  // namespace pds
