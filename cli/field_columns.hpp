#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/table.hpp"
#include "corpus/document.hpp"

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

/// Whether a field only repeats a part of the file's path, which people are shown anyway.
inline bool is_part_of_path(const std::string& name, const std::string& value,
                            const std::string& file) {
  return (name == "filename" || name.starts_with("folder")) &&
         file.find(value) != std::string::npos;
}

}  // namespace pds::cli
