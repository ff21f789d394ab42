#include <fmt/format.h>

#include "report/document.hpp"
#include "report/escape.hpp"

namespace pds::report {
namespace {

std::string markdown(const Entry& entry) {
  const std::string_view emphasis = entry.style == Entry::Style::kPlain      ? ""
                                    : entry.style == Entry::Style::kNeighbor ? "*"
                                                                             : "**";
  std::string out = fmt::format("{0}{1}{0}", emphasis, escape_markdown(entry.text));
  if (entry.verdict == Entry::Verdict::kHigher) out = "▲ " + out;
  if (entry.verdict == Entry::Verdict::kLower) out = "▼ " + out;
  return entry.note.empty() ? out : out + " <sub>" + escape_markdown(entry.note) + "</sub>";
}

std::string markdown(const Paragraph& paragraph) {
  const bool warning = paragraph.kind == Paragraph::Kind::kWarning;
  return (warning ? "> " : "") + escape_markdown(paragraph.text) + "\n\n";
}

std::string markdown(const Table& table) {
  std::string out = "|";
  std::string rule = "|";
  for (const Column& column : table.columns) {
    out += fmt::format(" {} |", escape_markdown(column.group + " " + column.label));
    rule += column.kind == Column::Kind::kNumber ? "--:|" : "---|";
  }
  out += "\n" + rule + "\n";
  for (const Row& row : table.rows) {
    for (const Entry& entry : row.entries) out += "| " + markdown(entry) + " ";
    out += "|\n";
  }
  out += table.caption.empty() ? "\n" : "\n" + markdown(Paragraph{table.caption});
  if (table.fold.empty()) return out;
  return fmt::format("<details{}><summary>{}</summary>\n\n{}</details>\n\n",
                     table.starts_open ? " open" : "", escape_xml(table.fold), out);
}

std::string markdown(const Figure& figure) {
  return fmt::format("![{0}](figures/{0}.svg)\n\n", figure.name) +
         markdown(Paragraph{figure.caption});
}

}  // namespace

std::string to_markdown(const Document& document) {
  std::string out = "# " + markdown(Paragraph{document.title});
  out += markdown(Paragraph{document.subtitle});
  for (const Paragraph& paragraph : document.opening) out += markdown(paragraph);
  for (const Section& section : document.sections) {
    out += "## " + markdown(Paragraph{section.title});
    for (const Block& block : section.blocks) {
      out += std::visit([](const auto& content) { return markdown(content); }, block);
    }
  }
  out.pop_back();
  return out;
}

}  // namespace pds::report
