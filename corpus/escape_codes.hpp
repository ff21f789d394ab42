#pragma once

#include <string>
#include <string_view>

namespace pds {

inline bool has_escape_codes(std::string_view text) {
  return text.find('\x1b') != std::string_view::npos;
}

/// What a terminal would show of the text: its colour codes, links and other escape sequences
/// (ECMA-48) are removed, even inside a word. Every line end stays.
std::string without_escape_codes(std::string_view text);

}  // namespace pds
