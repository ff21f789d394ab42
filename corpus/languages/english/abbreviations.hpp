#pragma once

#include <string_view>

namespace pds {

enum class Abbreviation {
  kNone,
  kTitle,         ///< "Mr.", "e.g.": never the end of a sentence.
  kPlain,         ///< "Inc.", "U.S.", an initial: may also end a sentence.
  kBeforeNumber,  ///< "No.", "Fig.": an ordinary word unless a number follows.
};

/// What `word` is if a full stop follows it.
Abbreviation abbreviation_kind(std::string_view word);

}  // namespace pds
