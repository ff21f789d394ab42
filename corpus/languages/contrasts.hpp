#pragma once

#include <string_view>

#include "corpus/languages/cues.hpp"

namespace pds {

/// The cues of contrast of a built-in language other than English, or null. `code` may name a
/// region, as "pt_BR" does. They are lemmas as Universal Dependencies spells them.
const Contrasts* built_in_contrasts(std::string_view code);

}  // namespace pds
