#pragma once

#include <span>
#include <string>

#include "corpus/readers/format.hpp"

namespace pds {

/// The name of the field that holds the text of records like those in `sample`: the one that the
/// settings name, else "text", else the only one that holds prose. Throws NoDocuments if none does.
std::string choose_text_field(std::span<const Document> sample, const InputFile& input);

}  // namespace pds
