#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/io/delimited.hpp"

namespace pds {

/// As a Sheet reads a cell: with one plain space between its words, and none around them.
std::string single_spaced(std::string cell);

/// A small table with named columns, as a spreadsheet saves it: with commas, semicolons or tabs,
/// and perhaps a title above the header. Names may be in any letter case, and in the plural.
class Sheet {
 public:
  static constexpr std::size_t kMaxRows = 1'000'000;
  /// Without a header, each line is one cell of the first column.
  enum class Header { kRequired, kOptional };

  /// The header is the first row that has all of `columns`.
  Sheet(const std::filesystem::path& file, const std::vector<std::string>& columns,
        Header header = Header::kRequired);
  /// A new one, without rows.
  explicit Sheet(std::vector<std::string> columns) : header_(std::move(columns)) {}

  const std::vector<Record>& rows() const { return rows_; }
  /// With single spaces, and without the apostrophe that keeps a spreadsheet from seeing a formula.
  /// Empty if the sheet has no such column.
  std::string_view cell(const Record& row, std::string_view column) const;
  /// The names of the columns, in lower case.
  std::vector<std::string> columns() const;

  std::vector<Record>& rows() { return rows_; }
  /// Adds the column if the sheet lacks it.
  void set(Record& row, std::string_view column, std::string_view text);
  /// All that was read, the title and unknown columns too, as a file that Excel knows for UTF-8.
  std::string csv() const;

 private:
  std::vector<Record> title_;
  std::vector<std::string> header_;
  std::vector<Record> rows_;
};

}  // namespace pds
