#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/chart.hpp"

// The report, apart from its format. Every string is plain text: each format escapes it.
namespace pds::report {

struct Paragraph {
  enum class Kind { kPlain, kLead, kWarning };
  std::string text;
  Kind kind = Kind::kPlain;
};

/// One place in a table.
struct Entry {
  enum class Style { kPlain, kBest, kSynonym, kNeighbor };
  enum class Verdict { kNone, kHigher, kLower };
  std::string text;
  /// In small type.
  std::string note;
  Style style = Style::kPlain;
  Verdict verdict = Verdict::kNone;
};

struct Column {
  enum class Kind { kNumber, kName, kProse };
  std::string label;
  /// A heading over neighbouring columns that share it.
  std::string group;
  Kind kind = Kind::kNumber;
};

struct Row {
  std::vector<Entry> entries;
  bool is_reference = false;
  bool starts_group = false;
};

struct Table {
  /// A table that has a name goes into tables.tex under it.
  std::string name;
  std::string caption;
  std::vector<Column> columns;
  std::vector<Row> rows;
  /// If there is one, the table folds away under this line.
  std::string fold;
  bool starts_open = false;
};

using Block = std::variant<Paragraph, Table, Figure>;

struct Section {
  std::string title;
  std::vector<Block> blocks;
};

struct Document {
  std::string title;
  std::string subtitle;
  std::vector<Paragraph> opening;
  std::vector<Section> sections;
};

/// One page that needs no other file.
std::string to_html(const Document& document);
/// Refers to each figure as figures/NAME.svg.
std::string to_markdown(const Document& document);
/// The named tables, for \input.
std::string to_latex(const Document& document);

/// The number of columns from `first` on that share its group.
inline std::size_t group_width(const std::vector<Column>& columns, std::size_t first) {
  std::size_t end = first;
  while (end < columns.size() && columns[end].group == columns[first].group) ++end;
  return end - first;
}

inline bool has_groups(const std::vector<Column>& columns) {
  return group_width(columns, 0) < columns.size();
}

}  // namespace pds::report
