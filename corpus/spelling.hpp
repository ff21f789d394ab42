#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/pos.hpp"

namespace pds {

/// In a Skeleton: a dash or an ellipsis character, and any other symbol outside ASCII.
inline constexpr char kDash = '\x01';
inline constexpr char kEllipsis = '\x02';
inline constexpr char kSymbol = '\x03';

/// Text with one ASCII character standing for each character, so that rules need not know Unicode:
/// 'a', 'A' and '0' for letters and digits outside ASCII, straight quotes for curly ones, a space
/// for any space. Combining marks, invisible characters, the later parts of an emoji and the line
/// end after a soft hyphen belong to the character before them.
struct Skeleton {
  std::string text;
  /// Where each character starts in the original, and then where the original ends.
  std::vector<std::uint32_t> offsets;

  void assign(std::string_view original);
};

inline constexpr std::string_view kSoftHyphen = "\u00ad";

/// The code point that UTF-8 text starts with; 0 if it is empty.
char32_t first_character(std::string_view text);
/// The same for its end.
char32_t last_character(std::string_view text);
/// What a Skeleton has for the character; a combining mark counts as a letter.
char stand_in_for(char32_t character);
/// Whether it is a letter or a mark of Chinese or Japanese, which are written without spaces.
bool is_unspaced(char32_t character);
/// Whether the word starts with a letter of a script that has no capitals.
bool starts_without_case(std::string_view word);
bool is_emoji(std::string_view word);

/// The word with plain quotes, dashes and dots for typographic ones, "s" for the long s, an
/// apostrophe for the backtick of "don`t", and no soft hyphens or other invisible characters.
std::string plain_spelling(std::string_view word);

/// A word in lower case, with the capitals of another form of it: "Arzt" by "Ärzte", "pH" by "pHs".
std::string in_case_of(std::string_view word, std::string_view model);

/// "lemma/POS" in lower case, with '_' for a space. A lemma that would make the token one of our
/// own symbols, or the slot mark "_", gets a backslash before it.
std::string make_token(std::string_view lemma, Pos pos);

/// What a terminal would show of the text: its colour codes, links and other escape sequences
/// (ECMA-48) are removed, even inside a word. Every line end stays.
std::string without_escape_codes(std::string_view text);

}  // namespace pds
