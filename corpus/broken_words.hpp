#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/language.hpp"

namespace pds {

/// A word with a hyphen and a line end in it. Its parts are views of one text.
struct BrokenWord {
  std::string_view left;
  std::string_view hyphen;  ///< Empty for a soft hyphen, which is the end of `left`.
  std::string_view right;

  /// The one that `words`, which are views of one text, start with.
  static std::optional<BrokenWord> at_start_of(std::span<const std::string_view> words);
  /// From "informa- tion", as a source sentence has it.
  static BrokenWord from_source(std::string_view whole);

  std::size_t word_count() const { return hyphen.empty() ? 2 : 3; }
  std::string_view whole() const { return {left.data(), right.data() + right.size()}; }
  std::string joined() const { return std::string(left).append(right); }
  std::string hyphenated() const { return std::string(left).append(hyphen).append(right); }
  /// Whether `hyphenated()` is one token, as "non-profit" is, and not three, as "well-known" is.
  bool stays_whole(const Language& language) const {
    return language.words(hyphenated()).size() == 1;
  }
  /// The form under which a corpus records that it joined the parts. No word is spelled so.
  std::string key(const Language& language) const;
};

}  // namespace pds
