#pragma once

#include <span>
#include <string_view>

namespace pds {

/// Whether these lines of raw text were broken to fit a width, rather than at the ends of
/// sentences or paragraphs: they are punctuated, and most stop in the middle of a sentence.
bool is_hard_wrapped(std::span<const std::string_view> lines);

}  // namespace pds
