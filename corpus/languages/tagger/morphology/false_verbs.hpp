#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/morphology/dictionary.hpp"

namespace pds {

/// A word that is wrongly tagged as a verb gets a lemma that does not exist, as "trister" for
/// "triste". So a verb that the dictionary lacks must have at least a quarter of its uses in forms
/// that are mostly verbs. For each form of any other that is commoner under another tag, this gives
/// its place in `forms` and the place of that reading. `lemmas` are those of `forms`.
std::vector<std::pair<std::size_t, std::size_t>> false_verbs(std::span<const TaggedForm> forms,
                                                             std::span<const std::string> lemmas,
                                                             const Dictionary& dictionary);

}  // namespace pds
