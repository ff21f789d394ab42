#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pds {

/// A run of letters and digits, or one other character. A word is one piece or several in a row.
struct TextPiece {
  std::string_view text;
  /// Its first and last characters, as a Skeleton has them.
  char first;
  char last;
  std::uint32_t length;  ///< In characters.
  bool follows_space;    ///< Or starts the text.
};

/// Replaces `pieces` with those of the text.
void cut_into_pieces(std::string_view text, std::vector<TextPiece>& pieces);

}  // namespace pds
