#include "corpus/readers/html.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/declared_encoding.hpp"
#include "corpus/readers/html_furniture.hpp"

namespace pds {
namespace {

/// Elements that may lie inside a sentence. Gumbo gives no name to those that it does not know.
bool is_inline(std::string_view name) {
  return is_any_of(
      name, {"",       "a",    "abbr", "acronym", "b",    "bdi",  "bdo",  "big",   "br",   "cite",
             "code",   "data", "del",  "dfn",     "em",   "font", "i",    "img",   "ins",  "kbd",
             "mark",   "nobr", "q",    "rb",      "ruby", "s",    "samp", "small", "span", "strike",
             "strong", "sub",  "sup",  "time",    "tt",   "u",    "var",  "wbr"});
}

/// What an element inside a sentence puts before itself.
Gap gap_before(const GumboNode& element, std::string_view name) {
  if (name == "br") return Gap::kLineEnd;
  if (is_any_of(name, {"sub", "sup", "wbr", "rb", "ruby"})) return Gap::kNone;
  // Styles may change inside a word, but links and the like stand side by side as words.
  const bool is_unit = is_any_of(name, {"", "a", "img", "time", "cite", "q", "code", "kbd"});
  const bool follows_element =
      is_unit && element.index_within_parent > 0 &&
      children_of(*element.parent)[element.index_within_parent - 1]->type == GUMBO_NODE_ELEMENT;
  if (name == "img" || (follows_element && !children_of(element).empty())) return Gap::kPossible;
  return Gap::kEdge;
}

/// "12" of "[Pg 12]".
std::string page_label(const GumboNode& mark) {
  std::string text(attribute_of(mark, "title"));
  if (text.empty()) text = attribute_of(mark, "aria-label");
  if (text.empty()) text = text_below(mark);
  std::erase_if(text, [](char byte) { return is_any_of(byte, "[]{}"); });
  const std::vector<std::string_view> words = split_words(text);
  return words.empty() ? "" : std::string(words.back());
}

struct HtmlWalk {
  /// What the elements around a node make of it.
  struct Inside {
    int depth = 1;
    bool content = false;
    bool pre = false;
    bool sup = false;
  };

  Prose& prose;
  const std::string& file;
  std::uint64_t first_line;
  std::uint64_t only_line = 0;
  bool after_break = false;

  std::uint64_t line_of(const GumboSourcePosition& place) const {
    return first_line == 0 ? only_line : first_line + place.line - 1;
  }

  void read(const GumboNode& node, Inside inside) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
      after_break = after_break && node.type == GUMBO_NODE_WHITESPACE;
      return add_text(node, inside);
    }
    if (node.type != GUMBO_NODE_ELEMENT) return;
    if (inside.depth++ > kMaxHtmlNesting) {
      throw error_at(
          file, line_of(node.v.element.start_pos),
          fmt::format("tags are nested deeper than the limit of {}; close them", kMaxHtmlNesting));
    }
    const std::string_view name = tag_name(node);
    if (is_note_link(node)) return prose.skip_marker();
    if (is_page_mark(node)) {
      prose.turn_page(page_label(node));
      return prose.add_gap(Gap::kPossible);
    }
    if (is_furniture(node, inside.content)) return pass_over(name);
    // An ornamented initial.
    if (const std::string_view alt = name == "img" ? attribute_of(node, "alt") : "";
        alt.size() == 1 && is_upper(alt[0]))
      return prose.add(alt, line_of(node.v.element.start_pos));
    // One <br> breaks a line of verse or an address; two stand for a new paragraph.
    const bool block = name == "br" ? std::exchange(after_break, true) : !is_inline(name);
    const Gap gap = gap_before(node, name);
    block ? prose.end_paragraph() : prose.add_gap(inside.sup && name != "br" ? Gap::kNone : gap);
    inside.content = inside.content || is_any_of(name, {"main", "article", "section"});
    inside.pre = inside.pre || name == "pre";
    inside.sup = !block && (inside.sup || name == "sup" || is_styled_raised(node));
    for (const GumboNode* child : children_of(node)) read(*child, inside);
    block ? prose.end_paragraph() : prose.add_gap(std::min(gap, Gap::kEdge));
  }

  void pass_over(std::string_view name) {
    if (is_any_of(name, {"nav", "aside", "header", "footer", "pre"})) return prose.end_paragraph();
    if (!is_any_of(name, {"rt", "rp", "del"})) prose.add_gap(Gap::kPossible);
  }

  void add_text(const GumboNode& node, const Inside& inside) {
    std::uint64_t line = line_of(node.v.text.start_pos);
    if (inside.sup) return prose.add_raised(node.v.text.text, line);
    if (!inside.pre) return prose.add(node.v.text.text, line);
    const std::vector<std::string_view> lines = split(node.v.text.text, '\n');
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (index > 0) prose.add_gap(Gap::kLineEnd);
      if (index > 0 && index + 1 < lines.size() && trim(lines[index]).empty())
        prose.end_paragraph();
      prose.add(lines[index], first_line == 0 ? line : line++);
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
    if (is_any_of(name, {"author", "dc.creator", "citation_author"}))
      add_field(document, "author", content);
    if (is_any_of(name, {"date", "dc.date", "citation_publication_date", "article:published_time"}))
      add_date(document, content);
  }
  add_field(document, "language", attribute_of(html, "lang"));
  add_field(document, "language", attribute_of(html, "xml:lang"));
}

}  // namespace

void add_html(Prose& prose, std::string_view html, const std::string& name, std::uint64_t line,
              std::uint64_t only_line) {
  HtmlWalk{prose, name, line, only_line}.read(HtmlTree(html, name).root(), {.content = true});
}

std::vector<Passage> read_html(std::string_view html, InputFile& input) {
  if (html.size() > kMaxPageBytes) throw too_large(input.name(), kMaxPageBytes, "an HTML page");
  const HtmlTree tree(html, input.name());
  Document document{input.name()};
  add_head_fields(document, tree.root());
  std::vector<Passage> passages;
  Prose prose(start_of(std::move(document), input.remarks), passages);
  HtmlWalk{prose, input.name(), 1}.read(tree.root(), {});
  if (passages.empty() && html.find("<p") != std::string_view::npos) {
    input.remarks.warn(
        "pages without prose",
        fmt::format(
            "{}: all of this page is navigation, code or hidden; if a browser shows its text, "
            "save that as text",
            input.name()));
  }
  return passages;
}

std::unique_ptr<PassageReader> open_html(InputFile& input) {
  return reader_of(read_html(read_page_text(input.bytes, input.settings.encoding), input));
}

}  // namespace pds
