#pragma once

#include <span>
#include <string>
#include <string_view>

#include "corpus/readers/format.hpp"

namespace pds {

/// Whether a value is one word of ASCII and no sentence, as a file's name or a number is.
bool is_code(std::string_view value);

/// The name of the field that holds the text of records like those in `sample`: the one that the
/// settings name, else "text", else the only one that holds prose. Throws NoDocuments if none does.
std::string choose_text_field(std::span<const Document> sample, const InputFile& input);

}  // namespace pds
