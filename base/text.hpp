#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// String helpers. None depends on the locale.
namespace pds {

/// Without leading and trailing ASCII white space.
std::string_view trim(std::string_view text);
/// The fields between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs of anything but ASCII white space.
std::vector<std::string_view> split_words(std::string_view text);
/// Unicode lower case of UTF-8 text.
std::string to_lower(std::string_view text);
/// Unicode NFC of UTF-8 text.
std::string to_nfc(std::string_view text);
bool is_nfc(std::string_view text);
bool is_utf8(std::string_view bytes);
/// The columns that a terminal gives to UTF-8 text: two for a Chinese character, none for an
/// accent.
std::size_t display_width(std::string_view text);
/// Users' text made safe for a terminal: a control character, unless it is one of `kept`, becomes
/// a space if it is white space, and otherwise an escape such as "\x1b".
std::string printable(std::string_view text, std::string_view kept = "");
/// How many bytes must be inserted, deleted, replaced or swapped to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b);
/// The candidate that is fewest edits from `word`, for "did you mean"; the first of equals.
std::string nearest_spelling(std::string_view word, std::span<const std::string> candidates);

/// The number that the whole of `text` spells, if it does and it fits. A whole number may be
/// given a `base`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace pds
