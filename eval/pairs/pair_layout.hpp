#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/io/delimited.hpp"
#include "corpus/pos.hpp"

namespace pds {

/// Where a word-pair file keeps what. Columns count from 0.
struct PairLayout {
  char separator = '\t';
  std::size_t first = 0;
  std::size_t second = 1;
  std::size_t score = 2;
  std::optional<std::size_t> pos;
  /// The most cells that a row may have.
  std::size_t columns = 3;
  /// The rows before this index are a title or the header.
  std::size_t start = 0;
  /// Whether a header row names the words' columns.
  bool named = false;
};

/// Works the layout out from the first rows of `file`, which stay unread. Throws where it is
/// ambiguous.
PairLayout find_pair_layout(RecordReader& records, std::string_view file);

/// A Universal POS tag in any letter case, or one of n, v, a, j and r.
std::optional<Pos> parse_pos_cell(std::string_view cell);

}  // namespace pds
