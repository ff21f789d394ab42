#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/format.hpp"
#include "corpus/readers/prose.hpp"

namespace pds {

/// The prose of a page, given as UTF-8.
std::vector<Passage> read_html(std::string_view html, InputFile& input);

/// Adds the prose of a piece of HTML that starts on `line` of the file `name`.
void add_html(Prose& prose, std::string_view html, const std::string& name, std::uint64_t line);

}  // namespace pds
