#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "base/store/container.hpp"

// Numbers at seven bits a byte, the lowest first, with the high bit for "more".
namespace pds {

inline void append_number_to(std::string& stream, std::uint32_t number) {
  for (; number >= 0x80; number >>= 7) stream += static_cast<char>(number | 0x80);
  stream += static_cast<char>(number);
}

/// Adds `count` small sections, in order. `make` gives the name and the bytes of each, in parallel.
template <class Make>
void add_sections(ContainerWriter& writer, std::size_t count, int threads, const Make& make) {
  constexpr std::size_t kInTask = 64;
  parallel_in_order(count / kInTask + 1, threads, [&](std::size_t task) {
    std::vector<std::pair<std::string, std::string>> sections;
    for (std::size_t at = task * kInTask; at < std::min((task + 1) * kInTask, count); ++at)
      sections.push_back(make(at));
    return [&, sections = std::move(sections)] {
      for (const auto& [name, bytes] : sections) writer.add(name, bytes);
    };
  });
}

class NumberReader {
 public:
  /// `stream` is a part of the `file`, which must outlive this.
  NumberReader(const Container& file, std::string_view stream) : file_(file), rest_(stream) {}

  bool empty() const { return rest_.empty(); }
  std::uint32_t next() {
    std::uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
      if (rest_.empty() || shift >= 32) file_.require(false, "a number is cut short");
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= (byte & 0x7FU) << shift;
      if (byte < 0x80) return number;
    }
  }

 private:
  const Container& file_;
  std::string_view rest_;
};

}  // namespace pds
