#pragma once

#include <cstddef>
#include <string_view>

namespace pds {

/// The first footnote marker that starts in text[begin, end), as a view of `text`; empty if there
/// is none. Markers are the numbers of "flood.4 Nobody", "hurt.[12]", "shown [3-5]" and "flood⁴",
/// and Wikipedia's "[citation needed]". "3.14", "v1.2", "Fig.4", "x[1]" and "km²" have none.
std::string_view find_footnote_marker(std::string_view text, std::size_t begin, std::size_t end);

}  // namespace pds
