#pragma once

#include <string_view>

#include "corpus/languages/language.hpp"

namespace pds {

/// The trained language that is built into the program under a code such as "de"; null if none is.
/// Each costs nothing until it is used.
const Language* built_in_language(std::string_view code);

}  // namespace pds
