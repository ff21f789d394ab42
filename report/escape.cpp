#include "report/escape.hpp"

#include <initializer_list>
#include <utility>

#include "base/text.hpp"

namespace pds::report {
namespace {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Also puts a backslash before each of `backslashed`, and a space for each control character.
std::string replace(std::string_view text, std::string_view backslashed,
                    Replacements replacements) {
  std::string out;
  while (!text.empty()) {
    const auto* match = replacements.begin();
    while (match != replacements.end() && !text.starts_with(match->first)) ++match;
    if (match != replacements.end()) {
      out += match->second;
      text.remove_prefix(match->first.size());
      continue;
    }
    const char c = text.front();
    if (backslashed.find(c) != std::string_view::npos) out += '\\';
    out += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
    text.remove_prefix(1);
  }
  return out;
}

}  // namespace

std::string escape_xml(std::string_view text) {
  // Beside control characters, XML forbids U+FFFE and U+FFFF, even as references.
  return replace(text, "",
                 {{"&", "&amp;"},
                  {"<", "&lt;"},
                  {">", "&gt;"},
                  {"\"", "&quot;"},
                  {"\uFFFE", "\uFFFD"},
                  {"\uFFFF", "\uFFFD"}});
}

std::string escape_markdown(std::string_view text) {
  std::string out(
      trim(replace(text, "\\`*_[]|~#$", {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}})));
  // "- a", "+ a", "---", "1. a" and "1) a" would start a list or a rule.
  const std::size_t mark = out.find_first_not_of("0123456789");
  if (mark == std::string::npos) return out;
  const bool is_marker = std::string_view(mark == 0 ? "+-" : ".)").find(out[mark]) != out.npos;
  if (is_marker && (mark + 1 == out.size() || out[mark + 1] == ' ' || out[mark + 1] == '-')) {
    out.insert(mark, 1, '\\');
  }
  return out;
}

std::string escape_latex(std::string_view text) {
  // Braces keep [ and * from becoming the argument of a row's end, and break ligatures.
  return replace(text, "&%$#_{}",
                 {{"\\", "\\textbackslash{}"},
                  {"~", "\\textasciitilde{}"},
                  {"^", "\\textasciicircum{}"},
                  {"<", "\\textless{}"},
                  {">", "\\textgreater{}"},
                  {"|", "\\textbar{}"},
                  {"`", "\\textasciigrave{}"},
                  {"[", "{[}"},
                  {"*", "{*}"},
                  {"--", "-{}-{}"},
                  {"–", "--"},
                  {"−", "$-$"},
                  {"±", "$\\pm$"},
                  {"▲", "$\\uparrow$"},
                  {"▼", "$\\downarrow$"}});
}

}  // namespace pds::report
