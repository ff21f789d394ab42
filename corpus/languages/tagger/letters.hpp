#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// UTF-8 words by their letters, where bytes would cut a Cyrillic ending in half.
namespace pds {

constexpr bool continues_letter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// The whole word, if it has fewer.
constexpr std::string_view first_letters(std::string_view word, std::size_t count) {
  std::size_t end = 0;
  for (; end < word.size(); ++end) {
    if (!continues_letter(word[end]) && count-- == 0) break;
  }
  return word.substr(0, end);
}

constexpr std::string_view last_letters(std::string_view word, std::size_t count) {
  std::size_t begin = word.size();
  while (begin > 0 && count > 0) count -= continues_letter(word[--begin]) ? 0 : 1;
  return word.substr(begin);
}

constexpr std::size_t letter_count(std::string_view word) {
  std::size_t count = 0;
  for (const char byte : word) count += continues_letter(byte) ? 0 : 1;
  return count;
}

/// The bytes of the whole letters with which both start.
constexpr std::size_t shared_start(std::string_view a, std::string_view b) {
  std::size_t size = 0;
  while (size < a.size() && size < b.size() && a[size] == b[size]) ++size;
  while (size > 0 && size < a.size() && continues_letter(a[size])) --size;
  return size;
}

/// Each letter in lower case, and a straight apostrophe for a curly one. Quicker than a language's
/// own lower case, and enough for telling words apart.
std::string simple_lower(std::string_view word);
bool starts_with_capital(std::string_view word);
/// Whether it has only marks that punctuate, and none that stands for a word, as "%" and "&" do.
bool is_punctuation(std::string_view word);

}  // namespace pds
