#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pds {

/// Raw text without what would cut or cling to its words: a line end between two Chinese or
/// Japanese characters, and the underscores around _italics_.
class BareText {
 public:
  /// The result is `written` itself or lasts until the next call.
  std::string_view assign(std::string_view written);
  /// Where a byte of that result is in the written text.
  std::size_t written_offset(const char* place) const;

 private:
  std::string_view text_;
  std::string changed_;
  /// For each byte that was removed, the place in `changed_` that follows it. Rising.
  std::vector<std::size_t> removed_;
};

}  // namespace pds
