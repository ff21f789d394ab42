#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/line_reader.hpp"

// Tables as spreadsheets and scripts write them. Quoting follows RFC 4180: a cell in double quotes
// may hold the separator, line breaks, and "" for a quote. Quotes that do not enclose a whole cell
// are text, as in `"Hello" she said`. The separator ' ' stands for any run of white space.
// Many writers of TSV quote nothing. There, a quote is also text if it would swallow a tab or a
// line end of rows that have as many tabs as the one before.
namespace pds {

struct Record {
  /// Unquoted and trimmed, without the empty ones at the end.
  std::vector<std::string> cells;
  /// The number of cells, those empty ones included.
  std::size_t width = 0;
  /// The line on which the record starts.
  std::uint64_t line = 0;
};

struct RecordFormat {
  char separator = ',';
  /// The limit on one record, the line breaks inside it included.
  std::size_t max_bytes = LineReader::kMaxLineBytes;
  /// Whether a line that starts with # is a comment.
  bool comments = false;
};

/// Reads one record at a time, and passes over rows whose cells are all empty.
class RecordReader {
 public:
  /// As many columns as a spreadsheet has.
  static constexpr std::size_t kMaxCells = 16'384;

  /// `lines` must outlive the reader.
  RecordReader(LineReader& lines, const RecordFormat& format) : lines_(lines), format_(format) {}

  /// False at the end. A quote that is never closed and a record past a limit are errors that name
  /// the record's first line.
  bool next(Record& record);

  /// Up to `count` of the records ahead as `separator` would part them, for choosing a separator.
  /// They stay unread. A broken record ends the preview; `next` reports it in its turn. One with
  /// too many cells is the last that is given.
  std::vector<Record> preview(char separator, std::size_t count);
  void set_separator(char separator) { format_.separator = separator; }

 private:
  struct Line {
    std::string text;
    std::uint64_t number;
  };

  bool next_line(bool keep, std::string_view& line, std::uint64_t& number);
  /// Whether the quotes of a line of TSV are text. May move `line` into `line_`.
  bool is_unquoted(std::string_view& line);
  /// Sets `problem` for a broken record. With `keep`, the lines stay in `ahead_`.
  bool read(char separator, bool keep, Record& record, std::string& problem);

  LineReader& lines_;
  RecordFormat format_;
  /// Lines that a preview has taken from `lines_`, and how many of them have been used.
  std::deque<Line> ahead_;
  std::size_t used_ = 0;
  std::string line_;
  /// Of the last record that was given, or previewed.
  std::size_t width_ = 0;
};

/// The cells of a record that has just one line; a quote that it does not close is text.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// The finite number in a cell, with a decimal point or a decimal comma.
std::optional<double> cell_number(std::string_view cell);

}  // namespace pds
