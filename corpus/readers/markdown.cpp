#include <cmark.h>

#include <algorithm>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/html.hpp"
#include "corpus/readers/markdown_extensions.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {
namespace {

/// The line of dashes below the header of one of GitHub's tables, which CommonMark does not have.
bool is_table_rule(std::string_view line) {
  return line.find_first_not_of(" |:-") == std::string_view::npos &&
         line.find('|') != std::string_view::npos && line.find('-') != std::string_view::npos;
}

struct MarkdownWalk {
  Prose& prose;
  const std::string& file;
  /// Those that cmark was given, and how many come before them.
  std::span<const std::string_view> lines;
  std::uint64_t lines_above;
  bool in_table = false;
  bool is_raised = false;

  void read(cmark_node* node, int depth) {
    const cmark_node_type type = cmark_node_get_type(node);
    const auto start = static_cast<std::size_t>(std::max(cmark_node_get_start_line(node), 1));
    const std::uint64_t line = lines_above + start;
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)
      return add_text(cmark_node_get_literal(node), line);
    if (type == CMARK_NODE_HTML_BLOCK)
      return add_html(prose, cmark_node_get_literal(node), file, line);
    if (type == CMARK_NODE_IMAGE || type == CMARK_NODE_CODE_BLOCK) return;
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
      return in_table ? prose.end_paragraph() : prose.add_gap(Gap::kLineEnd);
    if (type == CMARK_NODE_HTML_INLINE) {
      const std::string tag = ascii_lower(cmark_node_get_literal(node));
      if (tag.starts_with("<br")) prose.add_gap(Gap::kLineEnd);
      if (tag.starts_with("<sup") || tag.starts_with("</sup")) is_raised = tag[1] != '/';
      return;
    }
    if (depth > kMaxNesting) {
      throw error_at(file, line,
                     fmt::format("quotes, lists or emphasis are nested deeper than the limit of {}",
                                 kMaxNesting));
    }
    const bool block = type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING;
    if (block) is_raised = false;
    if (block) in_table = start < lines.size() && is_table_rule(lines[start]);
    for (cmark_node* child = cmark_node_first_child(node); child != nullptr;
         child = cmark_node_next(child))
      read(child, depth + 1);
    if (block) prose.end_paragraph();
  }

  void add_text(std::string_view text, std::uint64_t line) {
    if (is_raised) return prose.add_raised(text, line);
    if (!in_table) return prose.add(text, line);
    if (is_table_rule(text)) return;
    const std::vector<std::string_view> cells = split(text, '|');
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (index > 0) prose.end_paragraph();
      prose.add(cells[index], line);
    }
  }
};

}  // namespace

std::unique_ptr<PassageReader> open_markdown(InputFile& input) {
  ByteSource whole = whole_document(input.bytes, kMaxPageBytes, kBytesOfPageMark);
  const std::string text =
      LineReader(whole, input.settings.encoding).read_all(kMaxPageBytes, "a Markdown file");
  const std::vector<std::string_view> lines = split(text, '\n');
  Document document{input.name()};
  const std::size_t above = read_front_matter(lines, document, input.remarks);
  const std::size_t start = above < lines.size() ? lines[above].data() - text.data() : text.size();
  const std::string body = without_extensions(std::string_view(text).substr(start));
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
      cmark_parse_document(body.data(), body.size(), CMARK_OPT_SOURCEPOS), cmark_node_free);
  cmark_consolidate_text_nodes(root.get());
  std::vector<Passage> passages;
  Prose prose(start_of(std::move(document), input.remarks), passages);
  MarkdownWalk{prose, input.name(), std::span(lines).subspan(above), above}.read(root.get(), 0);
  return reader_of(std::move(passages));
}

}  // namespace pds
