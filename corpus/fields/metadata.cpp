#include "corpus/fields/metadata.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {

std::vector<std::string> columns_of(const TableRows& rows) {
  std::vector<std::string> columns;
  std::set<std::string_view> known;
  for (const Document& row : rows) {
    for (const auto& [name, value] : row.fields) {
      if (known.insert(name).second) columns.push_back(name);
    }
  }
  return columns;
}

std::string_view cell_of(const Document& row, std::string_view column) {
  const auto found = std::ranges::find(row.fields, column, &Fields::value_type::first);
  return found == row.fields.end() ? std::string_view() : found->second;
}

bool counts_rows(const TableRows& rows, const std::string& column) {
  std::size_t next = cell_of(rows.front(), column) == "0" ? 0 : 1;
  return std::ranges::all_of(
      rows, [&](const Document& row) { return cell_of(row, column) == std::to_string(next++); });
}

bool is_unnamed_column(std::string_view column) {
  return is_any_of(column, {"column1", "Unnamed: 0", "X", "...1"});
}

Metadata::Metadata(TableRows rows, TableJoin join)
    : rows_(std::move(rows)), join_(std::move(join)), used_(rows_.size()) {}

const Document* Metadata::use(const Document& document) {
  const std::vector<std::size_t> found = join_.find(document);
  if (found.empty()) return nullptr;
  const Document& first = rows_[found.front()];
  if (used_[found.front()] && used_[found.back()]) return &first;
  for (const std::size_t index : found) {
    const Document& row = rows_[index];
    if (row.fields != first.fields) {
      throw error_at(row.file, row.line,
                     fmt::format("by {}, this row and that of line {} are both about {}, and they "
                                 "differ; keep one of them",
                                 join_.description, first.line, document.file));
    }
    if (&row != &first) repeated_.add(fmt::format("line {}", row.line));
    used_[index] = true;
  }
  return &first;
}

bool Metadata::is_used() const {
  return std::find(used_.begin(), used_.end(), true) != used_.end();
}

void Metadata::report(Observer& observer) const {
  FirstFew unused;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (used_[row]) continue;
    std::vector<std::string_view> key;
    for (const std::string& column : join_.columns) key.push_back(cell_of(rows_[row], column));
    unused.add(fmt::format("'{:.80}' on line {}", fmt::join(key, " "), rows_[row].line));
  }
  unused.report(name() + ": rows that match no file with text", observer);
  repeated_.report(name() + ": rows that repeat an earlier one", observer);
}

}  // namespace pds
