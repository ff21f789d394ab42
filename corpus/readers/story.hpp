#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/passage.hpp"

namespace pds {

inline constexpr std::size_t kMaxStoryBytes = std::size_t{16} << 20;
inline constexpr int kMaxXmlDepth = 100;

/// The paragraphs newsitem/text/p of one RCV1 story. `file` names it.
std::vector<Passage> parse_story(std::string_view xml, const std::string& file);

}  // namespace pds
