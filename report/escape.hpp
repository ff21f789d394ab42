#pragma once

#include <string>
#include <string_view>

// Each makes text show as it is written. A line end or a tab becomes a space.
namespace pds::report {

/// For HTML and SVG, in content and in quoted attributes.
std::string escape_xml(std::string_view text);
/// For CommonMark with GitHub's tables and mathematics, also at the start of a line.
std::string escape_markdown(std::string_view text);
std::string escape_latex(std::string_view text);

}  // namespace pds::report
