#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/prose.hpp"

namespace pds {

/// The prose of a page, given as UTF-8.
std::vector<Passage> read_html(std::string_view html, InputFile& input);

/// Adds the prose of HTML that starts on `line` of the file `name`, and is no page of a site. A
/// `line` of 0 is for HTML whose lines are not counted: all of it is then on `only_line`.
void add_html(Prose& prose, std::string_view html, const std::string& name, std::uint64_t line,
              std::uint64_t only_line = 0);

/// Like `append_plain_text`, for the text of a record, which may hold HTML's tags and entities.
void append_record_text(std::string_view text, const Passage& model, LineEnds line_ends,
                        std::vector<Passage>& passages);

}  // namespace pds
