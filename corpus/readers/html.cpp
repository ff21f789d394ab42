#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/html_tree.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {
namespace {

std::span<const GumboNode* const> children_of(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) return {};
  const GumboVector& children = node.v.element.children;
  return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

std::string_view tag_name(const GumboNode& node) {
  return node.type == GUMBO_NODE_ELEMENT ? gumbo_normalized_tagname(node.v.element.tag) : "";
}

std::string_view attribute_of(const GumboNode& element, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&element.v.element.attributes, name);
  return found != nullptr ? found->value : "";
}

/// A superscript that links to a place on the page, or a bare number after a word or a closing
/// mark. After a digit or a short unit, as in 10<sup>3</sup> and km<sup>2</sup>, it is a power.
bool is_note_marker(const GumboNode& sup) {
  const auto children = children_of(sup);
  if (children.size() != 1) return false;
  if (tag_name(*children[0]) == "a") return attribute_of(*children[0], "href").starts_with('#');
  if (children[0]->type != GUMBO_NODE_TEXT || sup.index_within_parent == 0) return false;
  const GumboNode& before = *children_of(*sup.parent)[sup.index_within_parent - 1];
  if (before.type != GUMBO_NODE_TEXT || !parse_number<int>(children[0]->v.text.text)) return false;
  const std::string_view text = before.v.text.text;
  const std::string_view word = text.substr(text.find_last_of(" \n") + 1);
  return word.size() > 2 && !is_digit(word.back());
}

/// Code, controls, what is hidden, and what surrounds the content on every page of a site.
bool is_furniture(const GumboNode& element, std::string_view name, bool in_content) {
  if (is_any_of(name, {"head",   "title",  "script", "style",    "noscript", "noframes", "iframe",
                       "object", "canvas", "audio",  "video",    "nav",      "aside",    "footer",
                       "menu",   "button", "select", "textarea", "label",    "rt",       "rp"}))
    return true;
  if (name == "header" && !in_content) return true;
  // HtmlTree turns drawings and formulas into <del>. One that is never closed holds the page's
  // rest.
  if (name == "del") return element.v.element.original_end_tag.length > 0;
  const auto is_code = [](const GumboNode* child) { return tag_name(*child) == "code"; };
  if (name == "pre" && std::ranges::any_of(children_of(element), is_code)) return true;
  if (name == "sup" && is_note_marker(element)) return true;
  if (element.v.element.attributes.length == 0) return false;
  const std::string_view style = attribute_of(element, "style");
  const auto is_apparatus_class = [](std::string_view word) {
    // Project Gutenberg's licence and page numbers, and MediaWiki's links for editing.
    return is_any_of(word, {"pg-boilerplate", "pagenum", "mw-editsection"});
  };
  return gumbo_get_attribute(&element.v.element.attributes, "hidden") != nullptr ||
         style.find("display:none") != std::string_view::npos ||
         style.find("display: none") != std::string_view::npos ||
         is_any_of(attribute_of(element, "role"),
                   {"navigation", "banner", "contentinfo", "search", "doc-noteref"}) ||
         std::ranges::any_of(split_words(attribute_of(element, "class")), is_apparatus_class);
}

/// Elements that may lie inside a sentence. Gumbo gives no name to those that it does not know.
bool is_inline(std::string_view name) {
  return is_any_of(
      name, {"",       "a",    "abbr", "acronym", "b",    "bdi",  "bdo",  "big",   "br",   "cite",
             "code",   "data", "del",  "dfn",     "em",   "font", "i",    "img",   "ins",  "kbd",
             "mark",   "nobr", "q",    "rb",      "ruby", "s",    "samp", "small", "span", "strike",
             "strong", "sub",  "sup",  "time",    "tt",   "u",    "var",  "wbr"});
}

struct HtmlWalk {
  Prose& prose;
  const std::string& file;
  std::uint64_t first_line;
  bool after_break = false;

  void read(const GumboNode& node, int depth, bool in_content) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
      after_break = after_break && node.type == GUMBO_NODE_WHITESPACE;
      return add_text(node);
    }
    if (node.type != GUMBO_NODE_ELEMENT) return;
    if (depth > kMaxHtmlNesting) {
      throw error_at(
          file, first_line + node.v.element.start_pos.line - 1,
          fmt::format("tags are nested deeper than the limit of {}; close them", kMaxHtmlNesting));
    }
    const std::string_view name = tag_name(node);
    if (is_furniture(node, name, in_content)) {
      if (is_any_of(name, {"nav", "aside", "header", "footer", "pre"})) prose.end_paragraph();
      return;
    }
    // One <br> breaks a line of verse or an address; two stand for a new paragraph.
    if (name == "br") prose.add_space();
    const bool block = name == "br" ? std::exchange(after_break, true) : !is_inline(name);
    if (block) prose.end_paragraph();
    in_content = in_content || is_any_of(name, {"main", "article", "section"});
    for (const GumboNode* child : children_of(node)) read(*child, depth + 1, in_content);
    if (block) prose.end_paragraph();
  }

  void add_text(const GumboNode& node) {
    std::uint64_t line = first_line + node.v.text.start_pos.line - 1;
    if (tag_name(*node.parent) != "pre") return prose.add(node.v.text.text, line);
    const std::vector<std::string_view> lines = split(node.v.text.text, '\n');
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (index > 0) prose.add_space();
      if (index > 0 && index + 1 < lines.size() && trim(lines[index]).empty())
        prose.end_paragraph();
      prose.add(lines[index], line++);
    }
  }
};

void add_head_fields(Document& document, const GumboNode& html) {
  // The parser gives every page a <head>.
  const auto is_head = [](const GumboNode* child) { return tag_name(*child) == "head"; };
  for (const GumboNode* node : children_of(**std::ranges::find_if(children_of(html), is_head))) {
    if (tag_name(*node) == "title" && !children_of(*node).empty())
      add_field(document, "title", children_of(*node)[0]->v.text.text);
    if (tag_name(*node) != "meta") continue;
    const std::string name =
        ascii_lower(attribute_of(*node, "name")) + ascii_lower(attribute_of(*node, "property"));
    const std::string_view content = attribute_of(*node, "content");
    if (is_any_of(name, {"author", "dc.creator"})) add_field(document, "author", content);
    if (is_any_of(name, {"date", "dc.date", "article:published_time"})) add_date(document, content);
  }
  add_field(document, "language", attribute_of(html, "lang"));
  add_field(document, "language", attribute_of(html, "xml:lang"));
}

}  // namespace

void add_html(Prose& prose, std::string_view html, const std::string& name, std::uint64_t line) {
  HtmlWalk{prose, name, line}.read(HtmlTree(html, name).root(), 1, /*in_content=*/true);
}

std::vector<Passage> read_html(std::string_view html, InputFile& input) {
  if (html.size() > kMaxPageBytes) throw too_large(input.name(), kMaxPageBytes, "an HTML page");
  const HtmlTree tree(html, input.name());
  Document document{input.name()};
  add_head_fields(document, tree.root());
  std::vector<Passage> passages;
  Prose prose(start_of(std::move(document), input.remarks), passages);
  HtmlWalk{prose, input.name(), 1}.read(tree.root(), 1, /*in_content=*/false);
  return passages;
}

std::unique_ptr<PassageReader> open_html(InputFile& input) {
  const std::string_view key =
      input.bytes.peek(128).find("encoding=") != std::string_view::npos ? "encoding" : "charset";
  return reader_of(read_html(read_declared_text(input.bytes, key, input.settings.encoding,
                                                kMaxPageBytes, "an HTML page", kBytesOfPageMark),
                             input));
}

}  // namespace pds
