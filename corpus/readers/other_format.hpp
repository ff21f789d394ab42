#pragma once

#include <span>
#include <string_view>

namespace pds {

/// The input format that a file's name or first lines suggest; empty if they look like raw text.
/// Any format can be read as raw text without an error, and gives nonsense.
std::string_view other_format(std::string_view file, std::span<const std::string_view> lines);

}  // namespace pds
