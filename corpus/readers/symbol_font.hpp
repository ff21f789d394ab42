#pragma once

#include <string>
#include <string_view>

namespace pds {

/// What the font Symbol shows for a code, which may be moved to U+F0xx: "μ" for 'm'. Empty for a
/// piece of a large bracket and the like.
std::string symbol_font_character(char32_t code);
/// UTF-8 text with each U+F0xx read so, and with `is_in_font` each other code too.
std::string with_symbols(std::string_view text, bool is_in_font);

}  // namespace pds
