#pragma once

#include <cstddef>
#include <string_view>

#include "base/budget.hpp"
#include "base/io/line_reader.hpp"

namespace pds {

/// For a reader whose line or record has grown from `before` to `size` bytes. Throws if one of that
/// size cannot be worked on in memory, with an amount that will do for the longest that is allowed.
inline void require_room_for_record(std::string_view file, std::size_t before, std::size_t size) {
  constexpr std::size_t kBytesAByte = 16;  // Its copies, and the places of its words.
  if (before >> 20 == size >> 20 || kBytesAByte * size <= spare_memory()) return;
  require_memory(fmt::format("{}: a very long line or record", file),
                 kBytesAByte * LineReader::kMaxLineBytes, "split it");
}

}  // namespace pds
