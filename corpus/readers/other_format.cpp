#include "corpus/readers/other_format.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {
namespace {

constexpr std::size_t kLinesThatDecide = 50;

bool is_conllu(std::string_view line) {
  return std::ranges::count(line, '\t') == 9 && line[0] >= '0' && line[0] <= '9';
}

bool is_tokens(std::string_view line) {
  return line.starts_with("<s> ") || split_token(line.substr(0, line.find(' '))).pos != Pos::kNone;
}

}  // namespace

std::string_view other_format(std::string_view file, std::span<const std::string_view> lines) {
  constexpr std::pair<std::string_view, std::string_view> kEndings[] = {{".conllu.", "conllu"},
                                                                        {".vert.", "vertical"},
                                                                        {".vrt.", "vertical"},
                                                                        {".tokens.", "tokens"},
                                                                        {"newsml.xml.", "rcv1"}};
  const std::string name = to_lower(std::filesystem::path(file).filename().string()) + '.';
  for (const auto& [ending, format] : kEndings) {
    if (name.find(ending) != std::string::npos) return format;
  }
  lines = lines.first(std::min(lines.size(), kLinesThatDecide));
  if (2 * std::ranges::count_if(lines, is_conllu) > std::ssize(lines)) return "conllu";
  return 2 * std::ranges::count_if(lines, is_tokens) > std::ssize(lines) ? "tokens" : "";
}

}  // namespace pds
