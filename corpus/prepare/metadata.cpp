#include "corpus/prepare/metadata.hpp"

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/condition.hpp"
#include "corpus/path_fields.hpp"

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

}  // namespace

void Unmatched::add(std::string_view name) {
  constexpr std::size_t kNamed = 5;
  if (++count_ <= kNamed) first_.append(count_ > 1 ? ", " : "").append(name);
  if (count_ == kNamed + 1) first_ += ", ...";
}

void Unmatched::report(std::string_view what, Observer& observer) const {
  if (count_ > 0) observer.warning(fmt::format("{}: {} ({})", what, count_, first_));
}

Metadata::Metadata(std::vector<Document> rows, Column column)
    : rows_(std::move(rows)), column_(std::move(column)), used_(rows_.size()) {}

Metadata::Column Metadata::index(const std::vector<Document>& rows, const std::string& name) {
  Column column{name};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::string key = plain_path(value_of(rows[row].fields, name));
    if (key.empty()) continue;
    const auto same = column.rows.equal_range(key);
    if (std::distance(same.first, same.second) == 2) continue;  // Two show that it is no key.
    column.depths.insert(std::ranges::count(key, '/'));
    column.rows.emplace(std::move(key), row);
  }
  return column;
}

std::vector<std::size_t> Metadata::Column::find(std::string_view path) const {
  const auto parts = split(path, '/');
  std::vector<std::size_t> found;
  for (const std::size_t depth : depths) {
    if (depth >= parts.size()) continue;
    for (const std::string_view form :
         endings_of({parts[parts.size() - 1 - depth].begin(), path.end()})) {
      for (auto [at, end] = rows.equal_range(std::string(form)); at != end; ++at) {
        found.push_back(at->second);
      }
    }
    if (!found.empty()) break;
  }
  std::ranges::sort(found);
  return found;
}

std::optional<Metadata> Metadata::join(std::vector<Document>& rows,
                                       std::span<const std::string> files) {
  std::set<std::string> names;
  for (const Document& row : rows) {
    for (const auto& [name, value] : row.fields) names.insert(name);
  }
  std::vector<std::string> paths;
  for (const std::string& file : files) paths.push_back(whole_path(file));

  Column best;
  std::vector<std::vector<std::size_t>> best_rows;
  std::pair<std::size_t, int> best_merit;
  std::string rival;
  for (const std::string& name : names) {
    Column column = index(rows, name);
    std::vector<std::vector<std::size_t>> found;
    std::pair<std::size_t, int> merit = {0, says_file(name)};
    for (const std::string& path : paths)
      merit.first += found.emplace_back(column.find(path)).empty() ? 0 : 1;
    if (merit.first == 0 || merit < best_merit) continue;
    if (merit == best_merit) {
      if (found != best_rows) rival = name;
      continue;
    }
    best = std::move(column);
    best_rows = std::move(found);
    best_merit = merit;
    rival.clear();
  }
  if (best_merit.first == 0) return std::nullopt;
  if (!rival.empty()) {
    throw Error(
        "{}: the columns '{}' and '{}' both name the files, in different rows; call the right one "
        "'file'",
        rows.front().file, best.name, rival);
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (best_rows[file].size() < 2) continue;
    const Document& second = rows[best_rows[file][1]];
    throw error_at(second.file, second.line,
                   fmt::format("in the column '{}', this row and that of line {} both name {}; "
                               "keep one row for each file",
                               best.name, rows[best_rows[file][0]].line, files[file]));
  }
  return Metadata(std::move(rows), std::move(best));
}

const Fields* Metadata::use(const std::string& file) {
  const auto found = column_.find(whole_path(file));
  if (found.empty()) return nullptr;
  used_[found.front()] = true;
  return &rows_[found.front()].fields;
}

void Metadata::report(Observer& observer) const {
  Unmatched unused;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (used_[row]) continue;
    unused.add(fmt::format("'{:.80}' on line {}", value_of(rows_[row].fields, column_.name),
                           rows_[row].line));
  }
  unused.report(name() + ": rows that match no file with text", observer);
}

}  // namespace pds
