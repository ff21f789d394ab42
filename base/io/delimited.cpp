#include "base/io/delimited.hpp"

#include <algorithm>
#include <cmath>

#include "base/io/long_record.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";
constexpr std::string_view kMinusSign = "\u2212";

std::string_view trim_cell(std::string_view cell) {
  for (std::size_t size = 0; size != cell.size();) {
    size = cell.size();
    cell = trim(cell);
    if (cell.starts_with(kNoBreakSpace)) cell.remove_prefix(kNoBreakSpace.size());
    if (cell.ends_with(kNoBreakSpace)) cell.remove_suffix(kNoBreakSpace.size());
  }
  return cell;
}

std::string_view without_padding(std::string_view text, char separator) {
  return text.substr(
      std::min(text.find_first_not_of(separator == '\t' ? " " : " \t"), text.size()));
}

std::size_t find_cell_end(std::string_view text, char separator) {
  return separator == ' ' ? text.find_first_of(" \t") : text.find(separator);
}

/// Appends the inside of a quoted cell to `cell`, and removes it from `rest` with the closing
/// quote. False if the line ends first.
bool take_quoted(std::string_view& rest, std::string& cell) {
  for (;;) {
    const std::size_t quote = rest.find('"');
    cell += rest.substr(0, quote);
    if (quote == std::string_view::npos) return false;
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) return true;
    cell += '"';
    rest.remove_prefix(1);
  }
}

/// Fills `record` from the line `rest`, and stops once it is wider than `max_cells`. Inside quotes,
/// `next_line(rest)` is asked for more. False if a cell took more lines and is not properly closed.
template <class NextLine>
bool parse_record(std::string_view rest, char separator, std::size_t max_cells, NextLine next_line,
                  Record& record, bool has_quotes = true) {
  record.cells.clear();
  record.width = 0;
  for (std::string cell; record.width <= max_cells; cell.clear()) {
    rest = without_padding(rest, separator);
    if (has_quotes && rest.starts_with('"')) {
      std::string_view after = rest.substr(1);
      bool closed = take_quoted(after, cell);
      bool spans_lines = false;
      while (!closed && next_line(after)) {
        spans_lines = true;
        cell += '\n';
        closed = take_quoted(after, cell);
      }
      if (closed && trim_cell(after.substr(0, find_cell_end(after, separator))).empty()) {
        rest = after;
      } else if (spans_lines) {
        return false;
      } else {
        cell.clear();
      }
    }
    const std::size_t end = find_cell_end(rest, separator);
    cell += rest.substr(0, end);
    if (const std::string_view text = trim_cell(cell); !text.empty()) {
      record.cells.resize(record.width);
      record.cells.emplace_back(text);
    }
    ++record.width;
    if (end == std::string_view::npos) break;
    rest.remove_prefix(end + 1);
  }
  return true;
}

}  // namespace

bool RecordReader::next_line(bool keep, std::string_view& line, std::uint64_t& number) {
  if (used_ == ahead_.size()) {
    if (!lines_.next(line)) return false;
    number = lines_.line_number();
    if (!keep) return true;
    ahead_.push_back({std::string(line), number});
  }
  line = ahead_[used_].text;
  number = ahead_[used_++].number;
  return true;
}

bool RecordReader::is_unquoted(std::string_view& line) {
  const auto is_whole_row = [&](std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\t')) + 1 == width_;
  };
  if (width_ < 2 || line.find('"') == std::string_view::npos || !is_whole_row(line)) return false;
  bool is_open = false;
  Record quoted;
  parse_record(
      line, '\t', kMaxCells, [&](std::string_view& /*rest*/) { return !(is_open = true); }, quoted);
  if (!is_open) return quoted.width < width_;
  line = line_ = line;
  constexpr std::size_t kMostBlankLines = 10;
  for (std::size_t at = used_; at < used_ + kMostBlankLines; ++at) {
    if (std::string_view next; at == ahead_.size()) {
      if (!lines_.next(next)) return true;
      ahead_.push_back({std::string(next), lines_.line_number()});
    }
    if (!ahead_[at].text.empty()) return is_whole_row(ahead_[at].text);
  }
  return false;
}

bool RecordReader::read(char separator, bool keep, Record& record, std::string& problem) {
  constexpr std::string_view kUnclosed =
      R"(a cell opens a quote that it does not close; close it, and write "" for a quote inside)";
  for (std::string_view line; next_line(keep, line, record.line);) {
    std::size_t bytes = line.size();
    if (bytes > format_.max_bytes) {
      problem =
          fmt::format("this row is longer than the limit of {} bytes; is this the right file?",
                      format_.max_bytes);
      return false;
    }
    if (format_.comments && trim(line).starts_with('#')) continue;
    // On failure it gives an empty line, since the one before is no longer valid.
    const auto continuation = [&](std::string_view& rest) {
      std::uint64_t number = 0;
      if (!problem.empty()) return false;
      if (!next_line(keep, rest, number)) {
        problem = kUnclosed;
      } else if ((bytes += rest.size() + 1) > format_.max_bytes) {
        problem = fmt::format(
            "a quoted cell makes this row longer than the limit of {} bytes; is its quote closed?",
            format_.max_bytes);
      }
      if (!problem.empty()) rest = {};
      require_room_for_record(lines_.name(), bytes - rest.size(), bytes);
      return true;
    };
    const bool has_quotes = separator != '\t' || !is_unquoted(line);
    if (!parse_record(line, separator, kMaxCells, continuation, record, has_quotes)) {
      if (problem.empty()) problem = kUnclosed;
      return false;
    }
    if (record.width > kMaxCells) {
      problem = fmt::format("this row has more cells than the limit of {}; is this the right file?",
                            kMaxCells);
      return false;
    }
    if (record.cells.empty()) continue;
    width_ = record.width;
    return true;
  }
  return false;
}

bool RecordReader::next(Record& record) {
  std::string problem;
  const bool found = read(format_.separator, /*keep=*/false, record, problem);
  if (!problem.empty()) throw error_at(lines_.name(), record.line, problem);
  for (; used_ > 0; --used_) ahead_.pop_front();
  return found;
}

std::vector<Record> RecordReader::preview(char separator, std::size_t count) {
  std::vector<Record> records;
  std::string problem;
  Record record;
  const std::size_t width = width_;
  while (records.size() < count && read(separator, /*keep=*/true, record, problem)) {
    records.push_back(record);
  }
  if (record.width > kMaxCells) records.push_back(record);
  used_ = 0;
  width_ = width;
  return records;
}

std::vector<std::string> split_cells(std::string_view line, char separator) {
  Record record;
  parse_record(
      line, separator, line.size(), [](std::string_view&) { return false; }, record);
  return std::move(record.cells);
}

std::optional<double> cell_number(std::string_view cell) {
  std::string text(cell);
  if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), "-");
  std::replace(text.begin(), text.end(), ',', '.');
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace pds
