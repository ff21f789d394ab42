#pragma once

#include "corpus/languages/language.hpp"

namespace pds {

const Language& english();

/// Its tables, in cues.cpp.
const FunctionWords& english_function_words();
const Contrasts& english_contrasts();

}  // namespace pds
