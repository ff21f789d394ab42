#include "corpus/readers/declared_encoding.hpp"

#include <re2/re2.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/format.hpp"
#include "corpus/readers/html_tree.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {
namespace {

std::string label_of_declaration(std::string_view start) {
  start = trim(start);
  if (!start.starts_with("<?xml")) return {};
  start = start.substr(0, start.find('>') + 1);
  pugi::xml_document declaration;
  declaration.load_buffer(start.data(), start.size(),
                          pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
  return declaration.first_child().attribute("encoding").value();
}

std::string label_of_meta(std::string_view start, const std::string& name) {
  static const RE2 kCharset(R"((?i)charset\s*=\s*["']?([^\s"';]+))");
  const HtmlTree tree(start, name);
  for (std::vector waiting = {&tree.root()}; !waiting.empty();) {
    const GumboNode& node = *waiting.back();
    waiting.pop_back();
    waiting.insert(waiting.end(), children_of(node).rbegin(), children_of(node).rend());
    if (tag_name(node) != "meta") continue;
    std::string label(trim(attribute_of(node, "charset")));
    if (label.empty() && ascii_lower(attribute_of(node, "http-equiv")) == "content-type")
      RE2::PartialMatch(std::string(attribute_of(node, "content")), kCharset, &label);
    if (!label.empty()) return label;
  }
  return {};
}

/// As in the WHATWG's Encoding Standard, many labels stand for a wider encoding than they name. And
/// what can be read as ASCII is not UTF-16, whatever it says.
std::string encoding_of_label(const std::string& label, const std::string& file) {
  constexpr std::pair<const char*, std::string_view> kWider[] = {
      {"UTF-8", "utf-8 utf-16 utf-16le utf-16be utf-32 unicode ucs-2"},
      {"windows-1252", "iso-8859-1 latin1 l1 cp819 us-ascii ascii x-user-defined x-cp1252"},
      {"windows-1254", "iso-8859-9 latin5 l5 x-cp1254"},
      {"windows-874", "iso-8859-11 tis-620 dos-874"},
      {"gb18030", "gb2312 gb_2312-80 gbk x-gbk chinese csgb2312"},
      {"Big5-HKSCS", "big5 cn-big5 x-x-big5"},
      {"windows-949", "euc-kr ks_c_5601-1987 ksc5601 korean"},
      {"windows-31j", "shift_jis sjis x-sjis ms932"},
      {"ISO-8859-8", "iso-8859-8-i logical visual"}};
  for (const auto& [encoding, labels] : kWider) {
    for (const std::string_view known : split_words(labels)) {
      if (ucnv_compareNames(label.c_str(), std::string(known).c_str()) == 0) return encoding;
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  if (ucnv_countAliases(label.c_str(), &status) == 0)
    throw Error("{}: it declares the unknown encoding '{:.40}'; correct that", file, label);
  return label;
}

}  // namespace

std::string read_xml_text(ByteSource& bytes, const std::string& otherwise) {
  const std::string label = label_of_declaration(bytes.peek(256));
  ByteSource whole = whole_document(bytes, kMaxDocumentBytes, kBytesOfXmlMark);
  return LineReader(whole, label.empty() ? otherwise : encoding_of_label(label, bytes.name()))
      .read_all(kMaxDocumentBytes, "an XML file");
}

std::string read_page_text(ByteSource& bytes, const std::string& otherwise) {
  constexpr std::size_t kUsualHeadBytes = 1024;
  constexpr std::size_t kLongestHeadBytes = 64 << 10;
  std::string label = label_of_declaration(bytes.peek(256));
  for (const std::size_t size : {kUsualHeadBytes, kLongestHeadBytes}) {
    if (label.empty()) label = label_of_meta(bytes.peek(size), bytes.name());
  }
  // A page that was saved again as UTF-8 keeps the label that it had.
  if (!label.empty() && shows_utf8(bytes, kLongestHeadBytes)) label = "UTF-8";
  ByteSource whole = whole_document(bytes, kMaxPageBytes, kBytesOfPageMark);
  return LineReader(whole, label.empty() ? otherwise : encoding_of_label(label, bytes.name()))
      .read_all(kMaxPageBytes, "an HTML page");
}

}  // namespace pds
