#pragma once

#include <optional>
#include <string_view>

#include "corpus/pos.hpp"

namespace pds {

/// A Universal POS tag, or the nearest to a tag of the Penn Treebank (with TreeTagger's and Sketch
/// Engine's additions) or of the German Stuttgart-Tübingen tag set.
std::optional<Pos> parse_tag(std::string_view name);

/// The first of several lemmas, as in "leaf|leave"; empty if the tagger gave none.
std::string_view plain_lemma(std::string_view lemma);

}  // namespace pds
