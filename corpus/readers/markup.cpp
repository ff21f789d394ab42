#include "corpus/readers/markup.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {
namespace {

/// What stands for `name` between & and ;. Empty if it is no entity that we know.
std::string entity_text(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
      {"amp", "&"},       {"lt", "<"},          {"gt", ">"},    {"quot", "\""}, {"apos", "'"},
      {"nbsp", "\u00a0"}, {"thinsp", "\u2009"}, {"ndash", "–"}, {"mdash", "—"}};
  for (const auto& [known, text] : kEntities) {
    if (name == known) return std::string(text);
  }
  if (name.size() < 2 || name[0] != '#') return {};
  const bool hex = to_ascii_lower(name[1]) == 'x';
  UChar32 code = 0;
  const char* end =
      std::from_chars(name.data() + (hex ? 2 : 1), name.end(), code, hex ? 16 : 10).ptr;
  std::string text;
  if (end == name.end() && code >= ' ' && U_IS_UNICODE_CHAR(code))
    icu::UnicodeString(code).toUTF8String(text);
  return text;
}

/// Whether `rest`, which follows a quote, is the end of the tag or starts another attribute.
bool follows_value(std::string_view rest) {
  constexpr std::size_t kLongestName = 100;
  const std::string_view next = trim(rest.substr(0, kLongestName));
  if (next == ">" || next == "/>") return true;
  const std::size_t equals = next.find('=');
  return equals != std::string_view::npos && is_blank(rest[0]) &&
         trim(next.substr(0, equals)).find_first_of(" \"") == std::string_view::npos;
}

std::string declared_encoding(std::string_view start, std::string_view key) {
  const std::string lower = ascii_lower(start);
  // A declaration is inside a tag: XML's first, or HTML's <meta>.
  const std::size_t tag = lower.find(key == "encoding" ? "<?xml" : "<meta");
  const std::size_t at = lower.find(std::string(key) + '=', tag);
  if (at == std::string::npos || (key == "encoding" && at > lower.find('>', tag))) return {};
  const std::size_t begin =
      std::min(lower.find_first_not_of("=\"' ", at + key.size()), lower.size());
  const std::string name = lower.substr(begin, lower.find_first_of("\"' ;/>?\r\n", begin) - begin);
  // What can be read as ASCII is not UTF-16, whatever it says; and browsers take Latin-1 so.
  if (name.starts_with("utf-16") || name.starts_with("utf-32")) return "UTF-8";
  if (key == "charset" && is_any_of(name, {"iso-8859-1", "latin1", "us-ascii"}))
    return "windows-1252";
  return name == "utf-8" ? "UTF-8" : name;
}

}  // namespace

std::string without_entities(std::string_view text) {
  constexpr std::size_t kLongestEntity = 10;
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

std::string read_declared_text(ByteSource& bytes, std::string_view key,
                               const std::string& otherwise, std::size_t limit,
                               std::string_view what, std::size_t bytes_of_mark) {
  const std::string declared = declared_encoding(bytes.peek(key == "encoding" ? 256 : 4096), key);
  UErrorCode status = U_ZERO_ERROR;
  if (!declared.empty() && ucnv_countAliases(declared.c_str(), &status) == 0) {
    throw Error("{}: it declares the unknown encoding '{:.40}'; correct that", bytes.name(),
                declared);
  }
  ByteSource whole = whole_document(bytes, limit, bytes_of_mark);
  return LineReader(whole, declared.empty() ? otherwise : declared).read_all(limit, what);
}

}  // namespace pds
