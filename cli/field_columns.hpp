#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/table.hpp"
#include "corpus/fields/names.hpp"

// The fields of documents, as the last columns of a table.
namespace pds::cli {

/// A field whose name is taken gets a final '_'.
inline std::vector<std::string> with_field_columns(std::vector<std::string> columns,
                                                   const std::vector<std::string>& names) {
  for (std::string name : names) {
    while (std::ranges::count(columns, name) > 0) name += '_';
    columns.push_back(std::move(name));
  }
  return columns;
}

inline std::vector<TableCell> with_field_cells(std::vector<TableCell> row,
                                               const std::vector<std::string>& names,
                                               const Fields& fields) {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
    row.push_back(found == fields.end() ? TableCell() : TableCell(found->second));
  }
  return row;
}

/// Adds the names of `fields` that are new.
inline void add_field_names(std::vector<std::string>& names, const Fields& fields) {
  for (const auto& [name, value] : fields) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

/// The few fields that a table for people has room for: those that a citation usually gives, and
/// then others that are short and do not repeat the file's path. TSV and JSON have them all.
inline Fields fields_to_cite(const Fields& fields) {
  constexpr std::size_t kMostFields = 3;
  constexpr std::size_t kLongestOther = 24;
  constexpr std::string_view kUsual[] = {"year", "author", "title"};
  Fields cited;
  for (const std::string_view name : kUsual) {
    const auto found =
        std::ranges::find(fields, name, [](const auto& field) { return field_key(field.first); });
    if (found != fields.end()) cited.push_back(*found);
  }
  for (const auto& [name, value] : fields) {
    const bool repeats_path = name.starts_with("folder") || name == "filename";
    if (std::ranges::count(kUsual, field_key(name)) > 0 || repeats_path ||
        value.size() > kLongestOther)
      continue;
    if (cited.size() < kMostFields) cited.emplace_back(name, value);
  }
  return cited;
}

}  // namespace pds::cli
