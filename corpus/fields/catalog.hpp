#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "corpus/fields/field_type.hpp"
#include "corpus/fields/metadata.hpp"
#include "corpus/fields/path_fields.hpp"
#include "corpus/settings.hpp"

namespace pds {

/// Gives each document all its fields. Of those with one name, the first of these counts: its row
/// of the table that the settings name, the path pattern's, its row of a table that was found, its
/// own, and its path's. The `date` of each also gives a `year`.
class Catalog {
 public:
  /// For documents that are in no file.
  Catalog() = default;
  /// Lists the archives among `files` and reads the metadata, so that the fields are known before
  /// any text is read, wherever in an archive the table lies. The runtime's observer must outlive
  /// the catalog. `date_notation` is that of Misjudged, for a second reading.
  Catalog(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
          const Runtime& runtime, const std::string& date_notation = "");

  /// The inputs that are metadata, and so hold no documents.
  const std::set<std::string>& tables() const { return table_names_; }
  /// The documents of one file must come one after another.
  Fields fields_of(const Document& document);
  /// At the end: warns of the rows and the files that matched nothing, and throws if the table that
  /// the settings name matched nothing at all. Throws Misjudged if some years were wrong.
  void report() const;

 private:
  struct Table {
    Metadata metadata;
    std::string folder;  ///< It describes the files whose names start so.
  };

  void read_named(std::filesystem::path table, std::vector<std::string>& names,
                  const std::string& encoding);
  void join_found(std::vector<std::string>& names, const std::string& encoding);
  void join_sheets(const std::function<std::optional<TableJoin>(const TableRows&)>& join,
                   const std::string& folder);
  void enter_file(const Document& document);
  void find_rows(const Document& document);
  std::string year_of_date(std::string_view date);

  Observer* observer_ = &silent_observer();
  bool is_table_named_ = false;
  /// Tables that are not yet joined, and for the named ones, the files to join them to.
  std::vector<TableRows> sheets_;
  std::vector<std::string> files_;
  std::vector<Table> tables_;
  std::set<std::string> table_names_;
  std::optional<PathPattern> pattern_;
  std::optional<PathFields> paths_;
  FirstFew without_row_;
  FirstFew outside_pattern_;
  FieldType dates_{{"date"}};       ///< Of the values of `date` that are numbers.
  std::string_view date_notation_;  ///< That the last of them was read by.
  bool has_redated_ = false;        ///< Whether an earlier one was read by another.

  // Of the present file.
  std::string file_;
  Fields from_table_;
  Fields yielding_;  ///< Cells of its row that do not hide a document's own fields.
  Fields from_pattern_;
  Fields from_path_;
};

}  // namespace pds
