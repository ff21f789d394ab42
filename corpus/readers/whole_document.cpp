#include "corpus/readers/whole_document.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/budget.hpp"
#include "corpus/readers/format.hpp"

namespace pds {

ByteSource whole_document(ByteSource& bytes, std::size_t limit, std::size_t bytes_of_mark) {
  constexpr std::uint64_t kBytesAByte = 8;
  constexpr std::uint64_t kLeastToAskFor = 4 << 20;
  const auto next = [&bytes, limit, bytes_of_mark, size = std::size_t{0},
                     needed = std::uint64_t{0}]() mutable {
    const auto count = [&](auto block) {
      const auto marks = std::ranges::count_if(block, [](char byte) {
        return byte == '<' || byte == '=' || byte == '|' || byte == '*' || byte == '[' ||
               byte == '\n';
      });
      size += block.size();
      needed += kBytesAByte * block.size() + bytes_of_mark * marks;
      return block;
    };
    const auto require = [&] {
      require_memory(bytes.name() + ": this document", needed, "split it");
    };
    const auto block = count(bytes.read_some());
    try {
      if (needed >= kLeastToAskFor && needed > spare_memory()) require();
    } catch (const OverBudget&) {
      while (size <= limit && !count(bytes.read_some()).empty()) {
      }
      require();
      throw;
    }
    return block;
  };
  return {bytes.name(), next};
}

void require_room_for_page(const std::string& name, std::string_view html) {
  constexpr std::size_t kAlwaysFits = 16 << 10;
  if (html.size() <= kAlwaysFits) return;
  if (html.size() > kMaxPageBytes) throw too_large(name, kMaxPageBytes, "a text in HTML");
  ByteSource bytes(name, stream_of(html));
  whole_document(bytes, kMaxPageBytes, kBytesOfPageMark).read_some();
}

}  // namespace pds
