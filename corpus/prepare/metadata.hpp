#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/document.hpp"

namespace pds {

/// Counts things that went unmatched, and keeps the first few to name them.
class Unmatched {
 public:
  void add(std::string_view name);
  /// Warns "`what`: 7 (a, b, c, ...)", unless there are none.
  void report(std::string_view what, Observer& observer) const;

 private:
  std::size_t count_ = 0;
  std::string first_;
};

/// A table that has a row of fields for each file. A cell names a file by the end of its path, with
/// or without the extension.
class Metadata {
 public:
  /// Joins by the column that names the most of `files`; nothing if none names any. Throws if two
  /// columns do so equally well but differently, or if two rows name one file. Takes the rows only
  /// if it succeeds.
  static std::optional<Metadata> join(std::vector<Document>& rows,
                                      std::span<const std::string> files);

  /// The table's file.
  const std::string& name() const { return rows_.front().file; }
  const std::string& key_column() const { return column_.name; }
  /// The fields of the file's row, which then counts as used; null if it has none.
  const Fields* use(const std::string& file);
  /// Warns of the rows that were never used.
  void report(Observer& observer) const;

 private:
  struct Column {
    std::string name;
    std::unordered_multimap<std::string, std::size_t> rows;
    /// The numbers of slashes that its cells have.
    std::set<std::size_t, std::greater<>> depths;

    /// The rows that name the longest end of this absolute path.
    std::vector<std::size_t> find(std::string_view path) const;
  };

  Metadata(std::vector<Document> rows, Column column);
  static Column index(const std::vector<Document>& rows, const std::string& name);

  std::vector<Document> rows_;
  Column column_;
  std::vector<bool> used_;
};

}  // namespace pds
