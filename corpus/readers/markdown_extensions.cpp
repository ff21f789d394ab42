#include "corpus/readers/markdown_extensions.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

/// How far a piece of markup may reach. One that is never closed must not take long to rule out.
constexpr std::size_t kLongestInline = 500;
constexpr std::size_t kLongestBlock = 8 << 10;

/// The length of the match that `text` starts with, or 0.
std::size_t matched_length(std::string_view text, std::size_t reach, const RE2& pattern) {
  re2::StringPiece match;
  const std::size_t size = std::min(text.size(), reach);
  return pattern.Match({text.data(), size}, 0, size, RE2::ANCHOR_START, &match, 1) ? match.size()
                                                                                   : 0;
}

/// The length of the markup that `text` starts with, or 0.
std::size_t extension_length(std::string_view text, bool starts_line) {
  // None of these holds a blank line, but for highlighted code.
  static const RE2 kBlock(
      R"(\{\{[<%]\s*highlight\b(?s:.*?)/\s*highlight\s*[>%]\}\}|\{%-?\s*highlight\b(?s:.*?)endhighlight\s*-?%\})"
      R"(|\$\$(?:\n?[^\n$])+\n?\$\$|\\begin\{(?:equation|align|eqnarray|gather)\*?\}(?:\n?[^\n])*?\n?\\end\{(?:equation|align|eqnarray|gather)\*?\})");
  static const RE2 kDisplayed(R"(:::+[^\n]*|\\\[\s(?:\n?[^\n])*?\n?\\\])");
  static const RE2 kInline(
      R"(\{\{(?:\n?[^\n])*?\}\}|\{%(?:\n?[^\n])*?%\}|\{(?:[#.:]\s?[\pL.#]|-\}?|[\w-]+=)[^{}\n]*\}|\{-\})"
      R"(|`(?:r|\{\w+\}) [^`]+`|\[[^\[\]@]{0,20}?-?\B@\pL[^\[\]]*\]|\[\^[^\s\]]+\]:?|@(?:sec|fig|tbl|eq|lst|thm)[-:][\w-]+|\\@ref\([^()]*\)|\\\((?:\pL|[^\n()\\]*(?:[\^_={]|\\\pL)[^\n]*?)\\\))");
  // As Pandoc has it, so that "$5 and $6" is no formula.
  static const RE2 kFormula(R"(\$[^\s$](?:[^$\n]*[^\s$\\])?\$)");
  const bool may_be_block = text.starts_with("$$") || text.starts_with("\\begin") ||
                            text.substr(0, 16).find("highlight") != std::string_view::npos;
  if (const std::size_t length = may_be_block ? matched_length(text, kLongestBlock, kBlock) : 0)
    return length;
  if (const std::size_t length = starts_line ? matched_length(text, kLongestInline, kDisplayed) : 0)
    return length;
  const std::size_t length =
      matched_length(text, kLongestInline, text[0] == '$' ? kFormula : kInline);
  const char next = length < text.size() ? text[length] : ' ';
  const bool is_price = text[0] == '$' && is_digit(next);
  const bool is_link = text[0] == '[' && next == '(';
  return is_price || is_link ? 0 : length;
}

/// The length of the code, or of the escaped character, that `text` starts with; at least 1.
std::size_t literal_length(std::string_view text, bool starts_line) {
  if (text[0] == '\\') return std::min<std::size_t>(2, text.size());
  if (text[0] != '`' && text[0] != '~') return 1;
  const std::string_view fence = text.substr(0, text.find_first_not_of(text[0]));
  const std::string_view near = text.substr(0, starts_line ? text.size() : kLongestInline);
  const std::size_t line_end = std::min(near.find('\n'), near.size());
  const bool is_block = starts_line && fence.size() >= 3 &&
                        text.substr(0, line_end).find('`', fence.size()) == std::string_view::npos;
  if (!is_block) {
    const std::size_t end =
        text.substr(0, std::min(line_end, kLongestInline)).find(fence, fence.size());
    return text[0] == '~' || end == std::string_view::npos ? fence.size() : end + fence.size();
  }
  for (std::size_t at = line_end; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at + 1), text.size());
    const std::string_view line = trim(text.substr(at, end - at));
    if (line.starts_with(fence) && line.find_first_not_of(text[0]) == std::string_view::npos)
      return end;
    at = end;
  }
  return text.size();
}

}  // namespace

std::string without_extensions(std::string_view markdown) {
  std::string plain;
  bool starts_line = true;
  for (std::string_view rest = markdown; !rest.empty();) {
    const std::size_t markup =
        is_any_of(rest[0], "{$`[\\:@") ? extension_length(rest, starts_line) : 0;
    const std::size_t length = markup > 0 ? markup : literal_length(rest, starts_line);
    if (markup > 0) {
      plain.append(std::ranges::count(rest.substr(0, length), '\n'), '\n');
      // No space is left before a stop.
      if (plain.ends_with(' ') && rest.size() > length && is_any_of(rest[length], ".,;"))
        plain.pop_back();
    } else {
      plain += rest.substr(0, length);
    }
    starts_line = rest[length - 1] == '\n' || (starts_line && is_any_of(rest[0], " \t"));
    rest.remove_prefix(length);
  }
  return plain;
}

}  // namespace pds
