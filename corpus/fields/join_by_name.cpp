#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/metadata.hpp"

namespace pds {
namespace {

/// One spelling for a path in a cell and a path on disk.
std::string plain_path(std::string_view path) {
  std::string plain = to_nfc(path);
  std::ranges::replace(plain, '\\', '/');
  if (plain.find("./") != std::string::npos)
    plain = std::filesystem::path(plain).lexically_normal();
  while (plain.starts_with("../")) plain.erase(0, 3);
  return plain.erase(0, plain.find_first_not_of('/'));
}

std::string whole_path(const std::string& file) {
  return plain_path(file.starts_with('/') ? file : std::filesystem::absolute(file).string());
}

/// 2 for a column that is called "file", 1 for the likes of "file_id", else 0.
int says_file(const std::string& column) {
  const std::string name = to_lower(column);
  if (name == "file") return 2;
  return name.find("file") != std::string::npos || name.find("path") != std::string::npos ? 1 : 0;
}

/// A column, read as names of files.
class NameColumn {
 public:
  NameColumn(const TableRows& rows, const std::string& column) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::string key = plain_path(cell_of(rows[row], column));
      if (key.empty()) continue;
      depths_.insert(std::ranges::count(key, '/'));
      rows_[std::move(key)].push_back(row);
    }
  }

  /// The first `most` rows of each form that names the longest end of this absolute path.
  std::vector<std::size_t> find(std::string_view path, std::size_t most = SIZE_MAX) const {
    const auto parts = split(path, '/');
    std::vector<std::size_t> found;
    for (const std::size_t depth : depths_) {
      if (depth >= parts.size()) continue;
      for (const std::string_view form :
           endings_of({parts[parts.size() - 1 - depth].begin(), path.end()})) {
        const auto named = rows_.find(std::string(form));
        if (named == rows_.end()) continue;
        std::copy_n(named->second.begin(), std::min(most, named->second.size()),
                    std::back_inserter(found));
      }
      if (!found.empty()) break;
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  std::unordered_map<std::string, std::vector<std::size_t>> rows_;
  /// The numbers of slashes that its cells have.
  std::set<std::size_t, std::greater<>> depths_;
};

/// How well a column names the files.
struct Naming {
  std::string column;
  /// By file. Two rows show that it has too many.
  std::vector<std::vector<std::size_t>> rows;
  std::size_t named = 0;
  /// Whether it has only numbers, and its name says nothing of files, so that it may fit by chance.
  bool is_weak = false;

  std::pair<std::size_t, int> merit() const { return {named, says_file(column)}; }
};

Naming naming_by(const TableRows& rows, const std::string& column,
                 std::span<const std::string> paths) {
  const NameColumn names(rows, column);
  Naming naming{column};
  for (const std::string& path : paths)
    naming.named += naming.rows.emplace_back(names.find(path, 2)).empty() ? 0 : 1;
  naming.is_weak = says_file(column) == 0 && std::ranges::all_of(rows, [&](const Document& row) {
                     return std::ranges::all_of(cell_of(row, column), is_digit);
                   });
  return naming;
}

/// Of columns that each name some files, sorted from the best down.
const Naming& choose_naming(const TableRows& rows, const std::vector<Naming>& namings) {
  const Naming& best = namings.front();
  const bool is_unnamed = best.is_weak && is_unnamed_column(best.column);
  const bool is_counter = best.is_weak && counts_rows(rows, best.column);
  const Naming* rival = nullptr;
  for (const Naming& other : std::span(namings).subspan(1)) {
    if (other.rows == best.rows) {
      if (is_unnamed) return other;
      continue;
    }
    const bool is_key =
        std::ranges::all_of(other.rows, [](const auto& found) { return found.size() < 2; });
    const bool is_close = is_key && (is_unnamed || 2 * other.named >= best.named);
    if (best.is_weak && is_close && !other.is_weak) return other;
    if (other.merit() == best.merit() || (is_close && (is_counter || is_unnamed))) rival = &other;
  }
  if (rival != nullptr) {
    throw Error(
        "{}: the columns '{}' and '{}' both name the files, in different rows; call the right one "
        "'file'",
        rows.front().file, best.column, rival->column);
  }
  if (is_unnamed && is_counter) {
    throw Error(
        "{}: only the numbers of the rows match the files' names; if that is meant, call their "
        "column 'file'",
        rows.front().file);
  }
  return best;
}

}  // namespace

std::optional<TableJoin> join_by_name(const TableRows& rows, std::span<const std::string> files) {
  std::vector<std::string> paths;
  for (const std::string& file : files) paths.push_back(whole_path(file));
  std::vector<Naming> namings;
  for (const std::string& column : columns_of(rows)) {
    if (namings.emplace_back(naming_by(rows, column, paths)).named == 0) namings.pop_back();
  }
  if (namings.empty()) return std::nullopt;
  std::ranges::stable_sort(namings, std::greater(), &Naming::merit);
  const std::string& column = choose_naming(rows, namings).column;
  return TableJoin{{column},
                   fmt::format("the column '{}'", column),
                   [names = std::make_shared<NameColumn>(rows, column)](const Document& document) {
                     return names->find(whole_path(document.file));
                   }};
}

}  // namespace pds
