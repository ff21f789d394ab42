#pragma once

#include <cstddef>
#include <span>

#include "corpus/languages/tagger/splitting/pieces.hpp"

namespace pds {

/// How many of the tokens are the first sentence. It ends with a token such as "." or "?!", and any
/// closing quotes and brackets. An abbreviation has kept its full stop, and so ends none. Nor does
/// the "!" of a speech that the narrator goes on from in lower case.
std::size_t first_sentence_length(std::span<const TextPiece> tokens);

}  // namespace pds
