#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pds {

enum class TableFormat { kTable, kTsv, kJson, kCsv };

/// Text, a count, a measurement, or no value ("NA" in text, null in JSON).
using TableCell = std::variant<std::monostate, std::string, std::int64_t, double>;

/// Of a count, a measurement, or an optional one.
template <class T>
TableCell cell_of(const T& value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return double{value};
  } else {
    return value ? cell_of(*value) : TableCell();
  }
}

/// Receives output, piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// `text` as a TSV field that a spreadsheet takes for text: what could be a formula gets a leading
/// apostrophe, and a field with a tab, a line end or a leading quote is quoted as in CSV.
std::string tsv_field(std::string_view text);

/// Writes rows as aligned columns, as TSV or CSV with a header row, or as a JSON array of objects.
/// Those rows reach the sink at once; aligned rows wait for `flush`, to know their widths.
class TableWriter {
 public:
  TableWriter(std::vector<std::string> columns, TableFormat format, TextSink sink);

  void add_row(const std::vector<TableCell>& cells);
  /// Writes the rows that are waiting.
  void flush();
  /// Ends the table.
  void finish();

 private:
  std::vector<std::string> columns_;
  TableFormat format_;
  TextSink sink_;
  std::vector<std::vector<std::string>> waiting_;
  std::vector<std::size_t> widths_;
  std::vector<bool> numeric_;
  std::size_t rows_ = 0;
};

}  // namespace pds
