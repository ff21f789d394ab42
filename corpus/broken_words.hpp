#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/language.hpp"

namespace pds {

// A reader does not know whether a break in its source fell inside a word. It hands on a mark,
// which any tokeniser takes for a space, and the corpus's other words decide.

/// The end of a printed line that is no line of the file, as TEI's <lb/> is.
inline constexpr char kPrintedLineEnd = '\v';
/// Something without a width, such as a page break or a note, between two letters. After a hyphen,
/// a line end that the source says is inside a word.
inline constexpr char kPossibleBreak = '\x1f';

/// Whether the text ends in a sign that printers or OCR programs put where a line breaks a word.
bool ends_in_hyphen(std::string_view text);

/// What a broken word is taken for if the corpus does not have it elsewhere.
enum class Presumed : std::uint8_t {
  kApart,
  kAsMostAre,  ///< One word, if most of the corpus's hyphens at line ends are inside words.
  kOneWord,
};

/// What may be one word, with a hyphen and a line end or a space in it, or with a kPossibleBreak.
/// Its parts are views of one text.
struct BrokenWord {
  std::string_view left;
  std::string_view hyphen;  ///< Empty without one, and for a soft one, which is the end of `left`.
  std::string_view right;

  /// The one that `words`, which are views of one text, start with.
  static std::optional<BrokenWord> at_start_of(std::span<const std::string_view> words);
  /// From "informa- tion", as a source sentence has it.
  static BrokenWord from_source(std::string_view whole);

  std::size_t word_count() const { return hyphen.empty() ? 2 : 3; }
  /// Whether its sign is never written between two words.
  bool is_surely_one() const;
  /// Whether a plain space follows its hyphen, as where printed lines were run together.
  bool is_within_line() const;
  Presumed presumed() const;
  std::string_view whole() const { return {left.data(), right.data() + right.size()}; }
  std::string joined() const { return std::string(left).append(right); }
  std::string hyphenated() const { return std::string(left).append(hyphen).append(right); }
  /// Whether `hyphenated()` is one token, as "non-profit" is, and not three, as "well-known" is.
  bool stays_whole(const Language& language) const {
    return !hyphen.empty() && language.words(hyphenated()).size() == 1;
  }
  /// The form under which a corpus records that it joined the parts. No word is spelled so.
  std::string key(const Language& language) const;
};

}  // namespace pds
