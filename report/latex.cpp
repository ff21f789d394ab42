#include <fmt/format.h>

#include "report/document.hpp"
#include "report/escape.hpp"
#include "report/results/results.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

std::string latex(const Entry& entry) {
  std::string out = escape_latex(entry.text);
  if (entry.style == Entry::Style::kBest) out = "\\textbf{" + out + "}";
  if (entry.verdict == Entry::Verdict::kHigher) out = escape_latex("▲") + out;
  if (entry.verdict == Entry::Verdict::kLower) out = escape_latex("▼") + out;
  return out;
}

std::string line(const std::vector<std::string>& cells) {
  return join(cells, " & ") + " \\\\\n";
}

std::string table_head(const std::vector<Column>& columns) {
  std::vector<std::string> groups;
  std::string rules;
  for (std::size_t i = 0; i < columns.size(); i += group_width(columns, i)) {
    const std::size_t width = group_width(columns, i);
    groups.push_back(
        fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", width, escape_latex(columns[i].group)));
    if (!columns[i].group.empty())
      rules += fmt::format("\\cmidrule(lr){{{}-{}}}", i + 1, i + width);
  }
  std::vector<std::string> labels;
  for (const Column& column : columns) labels.push_back(escape_latex(column.label));
  return (has_groups(columns) ? line(groups) + rules + "\n" : "") + line(labels);
}

/// Notes take a line of their own, in small type.
std::string latex(const Row& row) {
  std::vector<std::string> texts;
  std::vector<std::string> notes;
  for (const Entry& entry : row.entries) {
    texts.push_back(latex(entry));
    notes.push_back(entry.note.empty() ? "" : "{\\tiny " + escape_latex(entry.note) + "}");
  }
  return (row.starts_group ? "\\midrule\n" : "") + line(texts) +
         (join(notes, "").empty() ? "" : line(notes));
}

std::string latex(const Table& table) {
  std::string out = "\n\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n";
  out += "\\begin{tabular}{";
  for (const Column& column : table.columns)
    out += column.kind == Column::Kind::kNumber ? 'r' : 'l';
  out += "}\n\\toprule\n" + table_head(table.columns) + "\\midrule\n";
  for (const Row& row : table.rows) out += latex(row);
  return out + fmt::format(
                   "\\bottomrule\n\\end{{tabular}}\n\\caption{{{}}}\n\\label{{tab:{}}}\n"
                   "\\end{{table*}}\n",
                   escape_latex(table.caption), file_name(table.name));
}

}  // namespace

std::string to_latex(const Document& document) {
  std::string out = "% These tables need \\usepackage{booktabs}.\n";
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      const auto* table = std::get_if<Table>(&block);
      if (table != nullptr && !table->name.empty()) out += latex(*table);
    }
  }
  return out;
}

}  // namespace pds::report
