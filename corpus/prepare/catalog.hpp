#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "corpus/path_fields.hpp"
#include "corpus/prepare/metadata.hpp"
#include "corpus/settings.hpp"

namespace pds {

/// Gives each document all its fields. Of those with one name, the first of these counts: its
/// file's row of metadata, its own, the path pattern's, the year of its `date`, and its path's.
class Catalog {
 public:
  /// For documents that are in no file.
  Catalog() = default;
  /// Lists the archives among `files` and reads the metadata, so that the fields are known before
  /// any text is read, wherever in an archive the table lies.
  Catalog(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
          const Runtime& runtime);

  /// The inputs that are metadata, and so hold no documents.
  const std::set<std::string>& tables() const { return table_names_; }
  /// The documents of one file must come one after another.
  Fields fields_of(const Document& document);
  /// At the end: warns of the rows and the files that matched nothing.
  void report(Observer& observer) const;

 private:
  struct Table {
    Metadata metadata;
    std::string folder;  ///< It describes the files whose names start so.
  };

  void join_named(std::filesystem::path table, std::vector<std::string>& names,
                  const std::string& encoding, Observer& observer);
  void join_found(std::vector<std::string>& names, const std::string& encoding, Observer& observer);
  void add_table(Metadata metadata, std::string folder, Observer& observer);
  void enter_file(const std::string& file);

  std::vector<Table> tables_;
  std::set<std::string> table_names_;
  std::optional<PathPattern> pattern_;
  std::optional<PathFields> paths_;
  Unmatched without_row_;
  Unmatched outside_pattern_;

  // Of the present file.
  std::string file_;
  Fields from_table_;
  Fields from_name_;
  Fields from_path_;
};

}  // namespace pds
