#include <algorithm>
#include <set>
#include <utility>

#include "base/io/delimited.hpp"
#include "base/text.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

constexpr std::size_t kSampleRows = 50;
constexpr std::size_t kMostTitleRows = 10;

/// Where the header is among the first rows, and how well one separator explains them.
struct Layout {
  char separator = ',';
  std::size_t header = 0;
  bool names_text = false;
  double fit = -1;
};

bool is_sentence_cell(std::string_view cell) {
  return cell.ends_with('.') && wordiness_of(cell) == Wordiness::kProse;
}

/// Whether `upper` labels groups of columns, in merged cells, and `lower` names each column.
bool is_upper_header(const Record& upper, const Record& lower) {
  const auto is_name = [](const std::string& cell) {
    return !cell.empty() && !cell_number(cell) && wordiness_of(cell) == Wordiness::kNone;
  };
  // The first column is often an index without a name.
  const bool gaps = upper.cells.size() < lower.cells.size() ||
                    std::count(upper.cells.begin() + 1, upper.cells.end(), "") > 0;
  return gaps && upper.width == lower.width && std::ranges::all_of(lower.cells, is_name);
}

Layout layout_of(std::span<const Record> rows, char separator, const std::string& text_name) {
  if (rows.empty()) return {separator};
  const auto top = rows.first(std::min(rows.size(), kMostTitleRows + 1));
  const auto is_wide = [](const Record& row) { return row.cells.size() > 1; };
  const auto is_text_name = [&](const std::string& cell) { return to_lower(cell) == text_name; };
  // A title above the header has one cell. A row of the table may have "text" as a value.
  auto header = std::ranges::find_if(top, is_wide);
  if (header == top.end() ||
      2 * std::ranges::count_if(rows, is_wide) <= std::ssize(rows) - (header - top.begin()))
    header = top.begin();
  if (header + 1 != top.end() && is_upper_header(header[0], header[1])) ++header;
  const auto named = std::ranges::find_if(
      top, [&](const Record& row) { return std::ranges::any_of(row.cells, is_text_name); });
  if (named != top.end() && (named < header || named->width > header->width)) header = named;
  const auto below = std::span(header + 1, rows.end());
  const auto as_wide = std::ranges::count(below, header->width, &Record::width);
  const double share = static_cast<double>(as_wide + 1) / static_cast<double>(below.size() + 1);
  // Any separator that the file lacks gives rows of one width, so having columns counts for much.
  const double evidence = header == named                                        ? 2
                          : std::ranges::any_of(header->cells, is_sentence_cell) ? -0.5
                                                                                 : 0;
  const auto skipped = static_cast<std::size_t>(header - top.begin());
  // A separator that is only in the cells, as in "Lee, Ann", makes the header look like a title.
  const double doubt = 0.01 * static_cast<double>(skipped);
  // Without a header, a column of codes shows that the separator is no part of the sentences.
  const bool has_codes = skipped == 0 && std::ranges::all_of(rows, [](const Record& row) {
                           return std::ranges::any_of(row.cells, is_code);
                         });
  return {separator, skipped, header == named,
          share + evidence - doubt + (is_wide(*header) && (evidence >= 0 || has_codes) ? 0.75 : 0)};
}

std::vector<std::string> column_names(const Record& header) {
  std::vector<std::string> names = header.cells;
  names.resize(header.width);
  std::set<std::string> taken;
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::string& name = names[column];
    if (name.empty()) name = fmt::format("column{}", column + 1);
    while (!taken.insert(name).second) name += std::to_string(column + 1);
  }
  return names;
}

void take_cells(Record& row, const std::vector<std::string>& names, Document& record) {
  record.line = row.line;
  record.fields.clear();
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (!row.cells[column].empty())
      record.fields.emplace_back(names[column], std::move(row.cells[column]));
  }
}

class SpreadsheetRecords : public RecordSource {
 public:
  SpreadsheetRecords(LineReader& lines, const InputFile& input) : lines_(lines), rows_(lines, {}) {
    const std::string text_name =
        input.settings.text_field.empty() ? "text" : to_lower(input.settings.text_field);
    Layout best;
    // Of those that fit equally, the comma is the likeliest to be a part of the text.
    for (const char separator :
         std::string_view(input.format == InputFormat::kTsv ? "\t;," : "\t;|,")) {
      const Layout layout = layout_of(rows_.preview(separator, kSampleRows), separator, text_name);
      if (layout.fit > best.fit) best = layout;
    }
    rows_.set_separator(best.separator);
    for (std::size_t row = 0; row <= best.header; ++row) {
      if (!rows_.next(row_)) return;
    }
    if (best.header > 0) {
      input.remarks.note(
          "title rows",
          fmt::format("{}:{}: this row is taken as the header, and those above it as a title",
                      lines.name(), row_.line));
    }
    // A table without a header has the names that columns without one get.
    const auto number = text_name.starts_with("column")
                            ? parse_number<std::size_t>(text_name.substr(6))
                            : std::nullopt;
    holds_row_ = !best.names_text && number && *number - 1 < row_.cells.size() &&
                 !row_.cells[*number - 1].empty();
    if (holds_row_) {
      names_ = column_names({.width = row_.width});
      return;
    }
    if (const auto text = std::ranges::find_if(row_.cells, is_sentence_cell);
        !best.names_text && text != row_.cells.end()) {
      throw error_at(
          lines.name(), row_.line,
          fmt::format(
              "this row holds text, not the names of the columns; add a header above it, or "
              "give --text-field column{}",
              text - row_.cells.begin() + 1));
    }
    names_ = column_names(row_);
  }

  bool next(Document& record) override {
    if (!std::exchange(holds_row_, false) && !rows_.next(row_)) return false;
    if (row_.cells.size() > names_.size()) {
      throw error_at(lines_.name(), row_.line,
                     fmt::format("this row has {} cells, but the header has {}; put a cell that "
                                 "holds the separator in double quotes",
                                 row_.cells.size(), names_.size()));
    }
    take_cells(row_, names_, record);
    return true;
  }

 private:
  LineReader& lines_;
  RecordReader rows_;
  Record row_;
  bool holds_row_ = false;  ///< Whether `row_` is yet to be given.
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<RecordSource> spreadsheet_records(LineReader& lines, const InputFile& input) {
  return std::make_unique<SpreadsheetRecords>(lines, input);
}

std::vector<Document> records_of_sheet(std::span<Record> rows, const std::string& name) {
  const auto filled = [](const Record& row) {
    return std::ssize(row.cells) - std::ranges::count(row.cells, "");
  };
  std::size_t width = 0;
  for (const Record& row : rows) width = std::max(width, row.cells.size());
  for (Record& row : rows) row.width = width;
  if (rows.empty()) return {};
  // A title may stand in any column, and have a date or a note beside it.
  const auto top = rows.first(std::min(rows.size(), kMostTitleRows + 1));
  const auto fullest = filled(*std::ranges::max_element(top, {}, filled));
  while (2 * filled(rows.front()) <= fullest && fullest > 2) rows = rows.subspan(1);
  rows =
      rows.subspan(layout_of(rows.first(std::min(rows.size(), kSampleRows)), ',', "file").header);
  const std::vector<std::string> names = column_names(rows.front());
  std::vector<Document> records;
  for (Record& row : rows.subspan(1)) take_cells(row, names, records.emplace_back(Document{name}));
  return records;
}

}  // namespace pds
