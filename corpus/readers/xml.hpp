#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/archive.hpp"
#include "corpus/readers/format.hpp"

namespace pds {

/// A parsed XML file, no deeper than kMaxNesting. pugixml reads no DTD and expands no entity but
/// XML's own, so a file can neither pull in another nor multiply itself.
class XmlFile {
 public:
  /// Without a root.
  XmlFile() = default;
  /// `text` is UTF-8, whatever it declares.
  XmlFile(std::string_view text, const std::string& name);

  pugi::xml_node root() const { return document_.document_element(); }
  std::uint64_t line_of(pugi::xml_node node) const { return line_at(node.offset_debug()); }

 private:
  std::uint64_t line_at(std::ptrdiff_t offset) const;

  pugi::xml_document document_;
  std::vector<std::uint32_t> line_ends_;
};

/// An element's name without the prefix of its namespace.
std::string_view local_name(pugi::xml_node node);
/// The first child of this local name.
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
/// The same at any depth.
pugi::xml_node find_below(pugi::xml_node element, std::string_view name);
/// The value of the attribute of this local name.
std::string_view attribute_named(pugi::xml_node element, std::string_view name);
bool is_text_node(pugi::xml_node node);
/// All the text inside an element.
std::string text_inside(pugi::xml_node element);

/// The vocabularies that `open_xml` tells by their root.
std::vector<Passage> read_tei(const XmlFile& xml, InputFile& input);
std::vector<Passage> read_jats(const XmlFile& xml, InputFile& input);
std::vector<Passage> read_rcv1(const XmlFile& xml, InputFile& input);

/// Adds the title, author, date, year, language and id of a <TEI> element.
void add_tei_fields(Document& document, pugi::xml_node tei);

/// The text of the zip's present member, which is XML, within the limits on size and memory.
std::string read_xml_member(Archive& zip, const std::string& name);

}  // namespace pds
