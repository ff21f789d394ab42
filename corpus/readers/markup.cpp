#include "corpus/readers/markup.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/html_tree.hpp"

namespace pds {
namespace {

/// Whether `rest`, which follows a quote, is the end of the tag or starts another attribute.
bool follows_value(std::string_view rest) {
  constexpr std::size_t kLongestName = 100;
  const std::string_view next = trim(rest.substr(0, kLongestName));
  if (next == ">" || next == "/>") return true;
  const std::size_t equals = next.find('=');
  return equals != std::string_view::npos && is_blank(rest[0]) &&
         trim(next.substr(0, equals)).find_first_of(" \"") == std::string_view::npos;
}

}  // namespace

std::string entity_text(std::string_view name) {
  constexpr std::size_t kMostRemembered = 10'000;
  thread_local std::map<std::string, std::string, std::less<>> known;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (name.empty() || !std::ranges::all_of(name.substr(name[0] == '#' ? 1 : 0), is_alphanumeric))
    return {};
  // In an attribute, a name such as "notable" is not taken for "not" and more letters.
  const HtmlTree tree(fmt::format("<html a='&{};'>", name), "");
  std::string text(attribute_of(tree.root(), "a"));
  if ((text.size() > 1 && text.ends_with(';')) || !is_utf8(text)) text.clear();
  std::ranges::replace_if(text, is_blank, ' ');
  if (known.size() == kMostRemembered) known.clear();
  return known[std::string(name)] = text;
}

std::string without_entities(std::string_view text) {
  constexpr std::size_t kLongestEntity = 32;
  std::string result;
  for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const std::size_t length = text.substr(at + 1, kLongestEntity).find(';');
    const std::string meant =
        length == std::string_view::npos ? "" : entity_text(text.substr(at + 1, length));
    result.append(text.substr(0, at)).append(meant.empty() ? "&" : meant);
    text.remove_prefix(at + (meant.empty() ? 1 : length + 2));
  }
  return result.append(text);
}

void add_attributes(Document& document, std::string_view tag) {
  tag.remove_prefix(std::min(tag.find(' '), tag.size()));
  for (std::size_t equals = 0; (equals = tag.find('=')) != std::string_view::npos;) {
    const std::string_view name = trim(tag.substr(0, equals));
    tag = trim(tag.substr(equals + 1));
    const bool quoted = tag.starts_with('"') || tag.starts_with('\'');
    std::size_t end = quoted ? tag.find(tag[0], 1) : tag.find_first_of(" >");
    // WikiExtractor does not escape the quotes in a title.
    while (quoted && end != std::string_view::npos && !follows_value(tag.substr(end + 1)))
      end = tag.find(tag[0], end + 1);
    if (end == std::string_view::npos) return;
    add_field(document, name, without_entities(tag.substr(0, end).substr(quoted ? 1 : 0)));
    tag.remove_prefix(end + 1);
  }
}

}  // namespace pds
