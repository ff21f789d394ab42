#include "corpus/readers/other_format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

constexpr std::size_t kLinesThatDecide = 50;

bool is_conllu(std::string_view line) {
  return std::ranges::count(line, '\t') == 9 && line[0] >= '0' && line[0] <= '9';
}

bool is_tokens(std::string_view line) {
  return line.starts_with("<s> ") || split_token(line.substr(0, line.find(' '))).pos != Pos::kNone;
}

/// The length of the closing tag, line break or entity that `text` starts with, or 0.
std::size_t markup_length(std::string_view text) {
  constexpr std::size_t kLongest = 16;
  if (text.starts_with("<br>") || text.starts_with("<br/") || text.starts_with("<br /")) return 3;
  if (!text.starts_with("</") && !text.starts_with('&')) return 0;
  std::size_t end = 2;
  while (end < std::min(text.size(), kLongest) && is_alphanumeric(text[end])) ++end;
  const bool closed = end > 2 && end < text.size() && text[end] == (text[0] == '&' ? ';' : '>');
  return closed && !text.starts_with("</s>") ? end + 1 : 0;
}

}  // namespace

void MarkupWatch::look_at(const Passage& passage) {
  const std::string_view text = passage.text;
  bytes_ += text.size();
  if (text.starts_with("{\"") || text.starts_with("[{\"")) count(passage, "{\"");
  for (const char opener : {'<', '&'}) {
    for (std::size_t at = 0; (at = text.find(opener, at)) != std::string_view::npos; ++at) {
      if (const std::size_t length = markup_length(text.substr(at)))
        count(passage, text.substr(at, length));
    }
  }
}

void MarkupWatch::count(const Passage& passage, std::string_view mark) {
  if (marks_++ == 0)
    first_ = fmt::format("{}:{}: the text holds what looks like markup, such as {}", passage.file,
                         passage.line, mark);
}

void MarkupWatch::report(Remarks& remarks) {
  constexpr std::uint64_t kBytesPerMark = 5000;
  if (marks_ * kBytesPerMark > bytes_) {
    remarks.warn(
        "files whose text looks like markup",
        first_ + ", which is read as words; if the file is not plain text, set --input-format");
  }
  *this = {};
}

std::string_view other_format(std::string_view file, std::span<const std::string_view> lines) {
  constexpr std::pair<std::string_view, std::string_view> kEndings[] = {{".conllu.", "conllu"},
                                                                        {".vert.", "vertical"},
                                                                        {".vrt.", "vertical"},
                                                                        {".tokens.", "tokens"},
                                                                        {"newsml.xml.", "rcv1"}};
  const std::string name = ascii_lower(file.substr(file.rfind('/') + 1)) + '.';
  for (const auto& [ending, format] : kEndings) {
    if (name.find(ending) != std::string::npos) return format;
  }
  lines = lines.first(std::min(lines.size(), kLinesThatDecide));
  if (2 * std::ranges::count_if(lines, is_conllu) > std::ssize(lines)) return "conllu";
  return 2 * std::ranges::count_if(lines, is_tokens) > std::ssize(lines) ? "tokens" : "";
}

}  // namespace pds
