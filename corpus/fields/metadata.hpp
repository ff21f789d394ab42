#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/fields/path_fields.hpp"
#include "corpus/readers/remarks.hpp"
#include "corpus/readers/table_records.hpp"

namespace pds {

/// How documents find their rows in a table.
struct TableJoin {
  /// The columns that it goes by.
  std::vector<std::string> columns;
  /// As in "the column 'file'".
  std::string description;
  /// The rows that fit a document, in their order.
  std::function<std::vector<std::size_t>(const Document&)> find;
  /// The parts of paths that it goes by, if the table has other columns of their names.
  std::vector<std::string> namesakes;
  /// Whether the documents of one file may have different rows.
  bool is_by_document = false;
};

/// By the column that names the most of `files`, by the end of their paths, with or without the
/// extension. Nothing if none names any. Throws if the choice of the column is in doubt.
std::optional<TableJoin> join_by_name(const TableRows& rows, std::span<const std::string> files);

/// By the columns that hold parts of the files' names: those that `pattern` names, or if it is null
/// those between underscores. If these do not tell the rows apart, also by the columns that are
/// named as fields of the `first` document are. Nothing if there are no such columns.
std::optional<TableJoin> join_by_fields(const TableRows& rows, std::span<const std::string> files,
                                        const PathPattern* pattern, const Document& first);

/// The columns' names, in the order in which they first have a value.
std::vector<std::string> columns_of(const TableRows& rows);
/// Whether the column may just number the rows: it counts up from 0 or 1.
bool counts_rows(const TableRows& rows, const std::string& column);
/// Whether the column has no name but the one that a program made up, as R's row names have.
bool is_unnamed_column(std::string_view column);
/// Empty if the row has none in that column.
std::string_view cell_of(const Document& row, std::string_view column);

/// A table that has a row of fields for each file or document.
class Metadata {
 public:
  Metadata(TableRows rows, TableJoin join);

  /// The table's file.
  const std::string& name() const { return rows_.front().file; }
  const TableJoin& join() const { return join_; }
  /// The document's row, which then counts as used; null if it has none. Throws if it has two that
  /// differ.
  const Document* use(const Document& document);
  bool is_used() const;
  /// Warns of the rows that were never used.
  void report(Observer& observer) const;

 private:
  TableRows rows_;
  TableJoin join_;
  std::vector<bool> used_;
  FirstFew repeated_;
};

}  // namespace pds
