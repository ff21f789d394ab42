#include "corpus/languages/tagger/letters.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>

#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {

std::string simple_lower(std::string_view word) {
  std::string lower;
  while (!word.empty()) {
    if (is_ascii(word.front())) {
      lower += to_ascii_lower(word.front());
      word.remove_prefix(1);
      continue;
    }
    const auto c = static_cast<UChar32>(first_character(word));
    const auto small = static_cast<std::uint32_t>(c == U'’' ? '\'' : u_tolower(c));
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, small);
    lower.append(bytes.data(), size);
    word.remove_prefix(first_letters(word, 1).size());
  }
  return lower;
}

bool starts_with_capital(std::string_view word) {
  return u_isupper(static_cast<UChar32>(first_character(word)));
}

bool is_punctuation(std::string_view word) {
  for (std::string_view rest = word; !rest.empty();) {
    const char32_t c = first_character(rest);
    if (!u_ispunct(static_cast<UChar32>(c)) ||
        std::u32string_view(U"%‰&#@§").find(c) != std::u32string_view::npos)
      return false;
    rest.remove_prefix(first_letters(rest, 1).size());
  }
  return !word.empty();
}

}  // namespace pds
