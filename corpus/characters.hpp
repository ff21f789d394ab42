#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// Tests on ASCII characters that, unlike <cctype>, do not depend on the locale.
namespace pds {

constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
  return is_lower(static_cast<char>(c | 0x20));
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_alphanumeric(char c) {
  return is_letter(c) || is_digit(c);
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
/// White space and control characters.
constexpr bool is_blank(char c) {
  return static_cast<unsigned char>(c) <= ' ' || c == 0x7f;
}
constexpr bool is_any_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

constexpr bool is_any_of(std::string_view word, std::initializer_list<std::string_view> set) {
  for (const std::string_view member : set) {
    if (word == member) return true;
  }
  return false;
}

constexpr char to_ascii_lower(char c) {
  return is_upper(c) ? static_cast<char>(c | 0x20) : c;
}

inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_ascii_lower(c);
  return lower;
}

}  // namespace pds
