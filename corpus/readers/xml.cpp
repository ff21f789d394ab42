#include "corpus/readers/xml.hpp"

#include <algorithm>
#include <optional>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/declared_encoding.hpp"
#include "corpus/readers/html.hpp"
#include "corpus/readers/whole_document.hpp"
#include "corpus/readers/xml_entities.hpp"

namespace pds {
namespace {

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    return depth() < kMaxNesting || node.type() != pugi::node_element;
  }
};

std::optional<InputFormat> format_of_root(std::string_view name) {
  if (is_any_of(name, {"TEI", "TEI.2", "teiCorpus", "teiCorpus.2"})) return InputFormat::kTei;
  if (name == "article" || name == "pmc-articleset") return InputFormat::kJats;
  if (name == "newsitem") return InputFormat::kRcv1;
  return name == "html" ? std::optional(InputFormat::kHtml) : std::nullopt;
}

/// The name of the first element, found without parsing: other XML may be huge, or not be XML.
std::string_view root_name(std::string_view start) {
  for (std::size_t at = 0; (at = start.find('<', at)) != std::string_view::npos; ++at) {
    const std::string_view tag = start.substr(at + 1);
    if (tag.starts_with("!--")) at = std::min(start.find("-->", at), start.size());
    // The text of an entity may hold elements.
    if (const std::size_t quote =
            tag.starts_with("!ENTITY") ? tag.find_first_of("\"'>") : std::string_view::npos;
        quote != std::string_view::npos && tag[quote] != '>')
      at = std::min(start.find(tag[quote], at + quote + 2), start.size());
    if (tag.empty() || !is_letter(tag[0])) continue;
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
    return name.substr(name.find(':') + 1);
  }
  return {};
}

/// Throws unless the root is one that the settings allow.
InputFormat accept_root(std::string_view root, const InputFile& input) {
  const InputFormat wanted = input.settings.format;
  const auto format = format_of_root(root);
  if (format && (wanted == InputFormat::kAuto || wanted == format)) return *format;
  if (wanted == InputFormat::kRcv1) {
    throw NoDocuments(
        "not RCV1", Error("{}: not an RCV1 story, whose root element is <newsitem>", input.name()));
  }
  throw NoDocuments(
      "of another kind of XML",
      Error("{}: the root element is <{:.40}>, and pds reads only XML that is TEI, JATS, XHTML or "
            "an RCV1 "
            "story; convert it, or take the text between all its tags with --input-format html",
            input.name(), root));
}

}  // namespace

XmlFile::XmlFile(std::string_view text, const std::string& name) {
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) {
    line_ends_.push_back(static_cast<std::uint32_t>(at));
  }
  const pugi::xml_parse_result parsed = document_.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (!parsed) {
    throw error_at(name, line_at(parsed.offset),
                   fmt::format("not well-formed XML ({}); mend or remove this file",
                               ascii_lower(parsed.description())));
  }
  if (DepthCheck check; !document_.traverse(check)) {
    throw Error("{}: elements are nested deeper than the limit of {}", name, kMaxNesting);
  }
}

std::uint64_t XmlFile::line_at(std::ptrdiff_t offset) const {
  return 1 + (std::lower_bound(line_ends_.begin(), line_ends_.end(), offset) - line_ends_.begin());
}

std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

pugi::xml_node find_below(pugi::xml_node element, std::string_view name) {
  return element.find_node([&](pugi::xml_node node) { return local_name(node) == name; });
}

std::string_view attribute_named(pugi::xml_node element, std::string_view name) {
  return element
      .find_attribute([&](pugi::xml_attribute attribute) {
        const std::string_view whole = attribute.name();
        return whole.substr(whole.find(':') + 1) == name;
      })
      .value();
}

bool is_text_node(pugi::xml_node node) {
  return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

std::string text_inside(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element)
    text += is_text_node(child) ? child.value() : text_inside(child);
  return text;
}

std::string read_xml_member(Archive& zip, const std::string& name) {
  ByteSource member(name, [&] { return zip.read_some(); });
  ByteSource whole = whole_document(member, kMaxDocumentBytes, kBytesOfXmlMark);
  return LineReader(whole, "UTF-8").read_all(kMaxDocumentBytes, "an XML file");
}

std::unique_ptr<PassageReader> open_xml(InputFile& input) {
  const std::string_view root = root_name(input.bytes.peek(1 << 16));
  // No root is found in UTF-16, which has to be decoded first.
  if (!root.empty() || (!input.alone && input.extension != "xml" && input.extension != "tei"))
    accept_root(root, input);
  std::string text =
      (root == "html" ? read_page_text : read_xml_text)(input.bytes, input.settings.encoding);
  if (root_name(text) == "html") {
    input.format = accept_root("html", input);
    return reader_of(read_html(text, input));
  }
  const XmlFile xml(with_entities_expanded(std::move(text), input), input.name());
  input.format = accept_root(local_name(xml.root()), input);
  if (input.format == InputFormat::kJats) return reader_of(read_jats(xml, input));
  return reader_of(input.format == InputFormat::kRcv1 ? read_rcv1(xml, input)
                                                      : read_tei(xml, input));
}

}  // namespace pds
