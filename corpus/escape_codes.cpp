#include "corpus/escape_codes.hpp"

#include "corpus/characters.hpp"

namespace pds {
namespace {

/// The length of the sequence that follows an ESC; 0 if none does.
std::size_t escape_sequence_length(std::string_view rest) {
  std::size_t at = 0;
  const auto take = [&](char lowest, char highest) {
    const bool fits = at < rest.size() && rest[at] >= lowest && rest[at] <= highest;
    at += fits ? 1 : 0;
    return fits;
  };
  if (!rest.empty() && is_any_of(rest[0], "]PX^_")) {
    // A command string ends at BEL or at ESC \, which is a sequence itself. One that never ends
    // must not swallow the text after it.
    const std::size_t end = rest.find_first_of("\a\x1b\n");
    return end == std::string_view::npos || rest[end] == '\n' ? 1
                                                              : end + (rest[end] == '\a' ? 1 : 0);
  }
  const bool control = take('[', '[');
  while (take(control ? ' ' : '!', control ? '?' : '/')) {
  }
  take('0', '~');
  return at;
}

}  // namespace

std::string without_escape_codes(std::string_view text) {
  std::string shown;
  for (std::size_t escape = 0; (escape = text.find('\x1b')) != std::string_view::npos;) {
    shown += text.substr(0, escape);
    text.remove_prefix(escape + 1);
    text.remove_prefix(escape_sequence_length(text));
  }
  return shown.append(text);
}

}  // namespace pds
