#include "base/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

/// Signs alone, or before a slash as in the token "-/PUNCT", are no formula.
bool could_be_formula(std::string_view text) {
  const std::size_t after_signs = text.find_first_not_of("=+-@");
  return after_signs != 0 && after_signs != std::string_view::npos && text[after_signs] != '/';
}

std::string delimited_field(std::string_view text, std::string_view needs_quotes) {
  std::string field = could_be_formula(text) ? "'" : "";
  field += text;
  if (text.find_first_of(needs_quotes) == std::string_view::npos && !text.starts_with('"'))
    return field;
  std::string quoted = "\"";
  for (const char byte : field) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

std::string spell(const TableCell& cell, TableFormat format) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    // A spreadsheet may part the cells at semicolons or tabs too.
    if (format == TableFormat::kCsv) return delimited_field(*text, ",;\"\t\n\r");
    return format == TableFormat::kTsv ? tsv_field(*text) : printable(*text);
  }
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return std::to_string(*count);
  const auto* value = std::get_if<double>(&cell);
  return value == nullptr || std::isnan(*value) ? "NA" : fmt::format("{:.7g}", *value);
}

Json json_of(const TableCell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return *count;
  const auto* value = std::get_if<double>(&cell);
  return value == nullptr ? Json() : json_number(*value);
}

}  // namespace

std::string tsv_field(std::string_view text) {
  std::string on_one_line;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\r\n")) ++i;
    on_one_line += text[i] >= '\t' && text[i] <= '\r' ? ' ' : text[i];
  }
  return delimited_field(on_one_line, "");
}

TableWriter::TableWriter(std::vector<std::string> columns, TableFormat format, TextSink sink)
    : columns_(std::move(columns)),
      format_(format),
      sink_(std::move(sink)),
      widths_(columns_.size()),
      numeric_(columns_.size()) {
  if (format_ != TableFormat::kJson) add_row({columns_.begin(), columns_.end()});
}

void TableWriter::add_row(const std::vector<TableCell>& cells) {
  if (format_ == TableFormat::kTable) {
    auto& row = waiting_.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      row.push_back(spell(cells[i], format_));
      widths_[i] = std::max(widths_[i], display_width(row.back()));
      if (!std::holds_alternative<std::string>(cells[i])) numeric_[i] = true;
    }
    return;
  }
  std::string line;
  if (format_ == TableFormat::kJson) {
    Json row = Json::object();
    for (std::size_t i = 0; i < cells.size(); ++i) row[columns_[i]] = json_of(cells[i]);
    line = (rows_ == 0 ? "[\n  " : ",\n  ") + json_line(row);
  } else {
    for (const TableCell& cell : cells)
      line += spell(cell, format_) + (format_ == TableFormat::kCsv ? ',' : '\t');
    line.back() = '\n';
  }
  sink_(line);
  ++rows_;
}

void TableWriter::flush() {
  for (const auto& row : waiting_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t padding = widths_[i] - display_width(row[i]);
      line.append((i > 0 ? 2 : 0) + (numeric_[i] ? padding : 0), ' ');
      line += row[i];
      if (!numeric_[i] && i + 1 < row.size()) line.append(padding, ' ');
    }
    sink_(line + '\n');
  }
  waiting_.clear();
}

void TableWriter::finish() {
  flush();
  if (format_ == TableFormat::kJson) sink_(rows_ == 0 ? "[]\n" : "\n]\n");
}

}  // namespace pds
