#include "base/io/sheet.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/table.hpp"
#include "base/text.hpp"

namespace pds {

std::string single_spaced(std::string cell) {
  constexpr std::string_view kHardSpace = "\u00a0";
  for (std::size_t at = 0; (at = cell.find(kHardSpace, at)) != std::string::npos;)
    cell.replace(at, kHardSpace.size(), " ");
  return fmt::format("{}", fmt::join(split_words(cell), " "));
}

namespace {

constexpr std::size_t kRowsBeforeHeader = 20;
/// Further down in a plain list, a line that spells the column's name is one of its entries.
constexpr std::size_t kRowsBeforeLoneHeader = 3;
constexpr std::string_view kWorkbookEndings[] = {".xlsx", ".xls", ".ods", ".numbers"};

std::size_t place_in_header(const std::vector<std::string>& header, std::string_view column) {
  return std::ranges::find_if(header,
                              [&](const std::string& cell) {
                                const std::string name = to_lower(single_spaced(cell));
                                return name == column || name == fmt::format("{}s", column);
                              }) -
         header.begin();
}

}  // namespace

Sheet::Sheet(const std::filesystem::path& file, const std::vector<std::string>& columns,
             Header header) {
  if (const std::string ending = to_lower(file.extension().string());
      std::ranges::count(kWorkbookEndings, ending) > 0) {
    throw Error("{}: a workbook cannot be read; save its sheet as 'CSV UTF-8'", file.string());
  }
  LineReader lines(file);
  RecordReader reader(lines, {});
  const auto is_header = [&](const Record& row) {
    return std::ranges::all_of(columns, [&](const auto& name) {
      return place_in_header(row.cells, name) < row.cells.size();
    });
  };
  std::uint64_t header_line = 0;
  // If the header has one column, then any separator finds it, and the tab cuts nothing else.
  for (const char separator : {'\t', ';', ','}) {
    const std::vector<Record> ahead = reader.preview(separator, kRowsBeforeHeader);
    const auto found = std::ranges::find_if(ahead, is_header);
    if (found != ahead.end() &&
        (found->width > 1 || std::cmp_less_equal(found - ahead.begin(), kRowsBeforeLoneHeader))) {
      header_ = found->cells;
      header_line = found->line;
      reader.set_separator(separator);
      break;
    }
  }
  if (header_.empty()) {
    const auto has_columns = [&](char separator) {
      const std::vector<Record> ahead = reader.preview(separator, kRowsBeforeHeader);
      return 2 * std::ranges::count_if(ahead, [](const Record& row) { return row.width > 1; }) >
             std::ssize(ahead);
    };
    if (header == Header::kRequired || std::ranges::any_of(std::string_view("\t;,"), has_columns)) {
      throw error_at(
          lines.name(), 1,
          fmt::format("no row at the top names the column{} '{}'; add a header that does",
                      columns.size() > 1 ? "s" : "", fmt::join(columns, "', '")));
    }
    header_ = columns;
    reader.set_separator('\t');
  }
  for (Record row; reader.next(row);) {
    for (std::string& cell : row.cells) cell = single_spaced(std::move(cell));
    if (row.line != header_line) (row.line < header_line ? title_ : rows_).push_back(row);
    if (rows_.size() > kMaxRows)
      throw lines.error(fmt::format("there are over {} rows; use fewer", kMaxRows));
  }
}

std::string_view Sheet::cell(const Record& row, std::string_view column) const {
  const std::size_t place = place_in_header(header_, column);
  if (place >= std::min(header_.size(), row.cells.size())) return {};
  const std::string_view text = row.cells[place];
  return text.substr(text.starts_with('\'') && text.find_first_of("=+-@") == 1 ? 1 : 0);
}

std::vector<std::string> Sheet::columns() const {
  std::vector<std::string> names;
  names.reserve(header_.size());
  for (const std::string& cell : header_) names.push_back(to_lower(single_spaced(cell)));
  return names;
}

void Sheet::set(Record& row, std::string_view column, std::string_view text) {
  if (place_in_header(header_, column) == header_.size()) {
    // A note may stand to the right of the named columns.
    for (const Record& other : rows_) header_.resize(std::max(header_.size(), other.cells.size()));
    header_.emplace_back(column);
  }
  const std::size_t place = place_in_header(header_, column);
  row.cells.resize(std::max(row.cells.size(), place + 1));
  row.cells[place] = single_spaced(std::string(text));
}

std::string Sheet::csv() const {
  std::string text = "\ufeff";
  TableWriter table(title_.empty() ? header_ : title_.front().cells, TableFormat::kCsv,
                    [&](std::string_view line) { text += line; });
  const auto add = [&](std::vector<std::string> cells) {
    cells.resize(std::max(cells.size(), header_.size()));
    table.add_row({cells.begin(), cells.end()});
  };
  for (std::size_t row = 1; row <= title_.size(); ++row)
    add(row < title_.size() ? title_[row].cells : header_);
  for (const Record& row : rows_) add(row.cells);
  return text;
}

}  // namespace pds
