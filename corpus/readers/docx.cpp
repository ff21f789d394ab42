#include <algorithm>
#include <map>
#include <optional>

#include "corpus/characters.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/xml.hpp"

// WordprocessingML, of ECMA-376. Headers, footers, notes and comments are in other members of the
// zip, and so are never met.
namespace pds {
namespace {

std::string_view value_of_property(pugi::xml_node property) {
  return property
      .find_attribute([](pugi::xml_attribute attribute) {
        return std::string_view(attribute.name()).ends_with("val");
      })
      .value();
}

/// Deleted, moved or hidden text, a table of contents, or a second form of a drawing for old
/// programs.
bool is_unseen(pugi::xml_node element, std::string_view name) {
  if (name == "p")
    return value_of_property(child_named(child_named(element, "pPr"), "pStyle")).starts_with("TOC");
  if (name == "r") {
    const pugi::xml_node vanish = child_named(child_named(element, "rPr"), "vanish");
    return !vanish.empty() && !is_any_of(value_of_property(vanish), {"0", "false", "off"});
  }
  return is_any_of(name, {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt", "oMath"});
}

struct DocxWalk {
  Prose& prose;
  /// The number of the paragraph, which stands for the line.
  std::uint64_t paragraph = 0;
  /// Text boxes are anchored in the middle of a sentence, so they wait for its paragraph's end.
  std::vector<pugi::xml_node> boxes;

  void read(pugi::xml_node element) {
    const std::string_view name = local_name(element);
    if (name == "p") ++paragraph;
    if (is_unseen(element, name)) return;
    if (name == "t") return prose.add(text_inside(element), paragraph);
    if (name == "noBreakHyphen") return prose.add("-", paragraph);
    if (is_any_of(name, {"tab", "ptab", "br", "cr"})) return prose.add_space();
    if (name == "txbxContent") return boxes.push_back(element);
    for (const pugi::xml_node child : element) read(child);
    if (name != "p") return;
    prose.end_paragraph();
    for (const pugi::xml_node box : std::exchange(boxes, {})) {
      for (const pugi::xml_node child : box) read(child);
    }
  }
};

/// The language that most of the text is marked as; that of a run may be `usual`.
std::string language_of_runs(pugi::xml_node body, const std::string& usual) {
  std::map<std::string_view, std::size_t> bytes = {{usual, 0}};
  body.find_node([&](pugi::xml_node node) {
    if (local_name(node) != "r") return false;
    const std::string_view own = value_of_property(child_named(child_named(node, "rPr"), "lang"));
    bytes[own.empty() ? std::string_view(usual) : own] += text_inside(node).size();
    return false;
  });
  return std::string(
      std::ranges::max_element(bytes, {}, [](const auto& one) { return one.second; })->first);
}

std::string default_language(pugi::xml_node styles) {
  return std::string(
      value_of_property(child_named(styles, "docDefaults").find_node([](pugi::xml_node node) {
        return local_name(node) == "lang";
      })));
}

void add_core_properties(Document& document, pugi::xml_node properties) {
  add_field(document, "title", text_inside(child_named(properties, "title")));
  add_field(document, "author", text_inside(child_named(properties, "creator")));
  add_date(document, text_inside(child_named(properties, "created")));
}

}  // namespace

std::unique_ptr<PassageReader> open_docx(InputFile& input) {
  const Error not_docx(
      "{}: not a DOCX file, or one that is locked with a password; open it in a word processor and "
      "save it as DOCX",
      input.name());
  if (!Archive::starts(input.bytes)) throw Error(not_docx);
  Archive zip(input.bytes);
  Document document{input.name()};
  std::optional<XmlFile> body;
  std::string language;
  for (Archive::Member member; zip.next(member);) {
    const bool is_body = member.path == "word/document.xml" || member.path == "word/document2.xml";
    if (!is_body && !is_any_of(member.path, {"docProps/core.xml", "word/styles.xml"})) continue;
    const std::string name = input.name() + '/' + member.path;
    const std::string text = read_xml_member(zip, name);
    if (is_body) {
      body.emplace(text, name);
    } else if (member.path == "word/styles.xml") {
      language = default_language(XmlFile(text, name).root());
    } else {
      add_core_properties(document, XmlFile(text, name).root());
    }
  }
  if (!body) throw Error(not_docx);
  add_field(document, "language", language_of_runs(body->root(), language));
  Passage model = start_of(std::move(document), input.remarks);
  model.on_one_line = true;
  std::vector<Passage> passages;
  Prose prose(std::move(model), passages);
  DocxWalk{prose}.read(body->root());
  prose.end_paragraph();
  return reader_of(std::move(passages));
}

}  // namespace pds
