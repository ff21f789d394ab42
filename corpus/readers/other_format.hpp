#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "corpus/readers/passage.hpp"
#include "corpus/readers/remarks.hpp"

namespace pds {

/// The input format that a file's name or first lines suggest; empty if they look like raw text.
/// Any format can be read as raw text without an error, and gives nonsense.
std::string_view other_format(std::string_view file, std::span<const std::string_view> lines);

/// Looks for tags, entities and JSON in what is read as prose.
class MarkupWatch {
 public:
  void look_at(const Passage& passage);
  /// Warns if the passages since the last call had more than prose about markup would.
  void report(Remarks& remarks);

 private:
  void count(const Passage& passage, std::string_view mark);

  std::uint64_t bytes_ = 0;
  std::uint64_t marks_ = 0;
  std::string first_;
};

}  // namespace pds
