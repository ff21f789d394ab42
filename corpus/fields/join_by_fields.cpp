#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/fields/metadata.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/fields/quantities.hpp"

namespace pds {
namespace {

/// One spelling for "026", "26" and "26.0", for "aus" and "AUS", and for the forms of a date.
std::string key_spelling(std::string_view written) {
  const std::string value = with_ascii_digits(written);
  if (const auto number = read_number(value)[0]) return fmt::format("{}", number->first);
  if (const Alternatives date = read_date(value);
      date[0].has_value() != date[1].has_value() || (date[0] && date[0] == date[1])) {
    const Extent extent = date[0].value_or(date[1].value_or(Extent()));
    return fmt::format("{} {}", extent.first, extent.last);
  }
  return to_lower(value);
}

/// Without a pattern they are "part 1 of the name" and so on, the folder, and the name's year.
Fields parts_of_path(const std::string& file, const PathPattern* pattern) {
  const std::string path = to_nfc(file);
  if (pattern != nullptr) return pattern->match(path).value_or(Fields());
  const std::string_view name = bare_name(path);
  const std::size_t mark =
      std::min(name.find('_') == std::string_view::npos ? name.find_first_of("- ") : name.find('_'),
               name.size());
  Fields parts;
  for (const std::string_view part : split(name, mark < name.size() ? name[mark] : '_'))
    parts.emplace_back(fmt::format("part {} of the name", parts.size() + 1), part);
  if (const auto folders = split(path, '/'); folders.size() > 1)
    parts.emplace_back("folder", folders.end()[-2]);
  // So that a table of other years is not joined by the remaining parts.
  parts.emplace_back("year", value_of(PathFields({}).of(name), "year"));
  return parts;
}

using KeySet = std::set<std::string>;

struct KeyColumn {
  std::string name;
  KeySet values;
};

/// A column, and what it is compared with.
struct JoinKey {
  std::string column;
  std::string field;
  bool is_in_path = true;
};

/// The column that holds the values of a part of the paths, if any. Either side may have many
/// values that the other lacks, but not both.
const KeyColumn* column_for(const std::string& part, const KeySet& values,
                            const std::vector<KeyColumn>& columns, const TableRows& rows) {
  std::vector<std::pair<std::size_t, const KeyColumn*>> fitting;
  const KeyColumn* namesake = nullptr;
  std::size_t shared_with_namesake = 0;
  for (const KeyColumn& column : columns) {
    const std::size_t shared = std::ranges::count_if(
        values, [&](const std::string& value) { return column.values.contains(value); });
    if (field_key(column.name) == field_key(part)) {
      namesake = &column;
      shared_with_namesake = shared;
    } else if (shared > 0 && 2 * shared >= std::min(values.size(), column.values.size()) &&
               !counts_rows(rows, column.name)) {
      fitting.emplace_back(shared, &column);
    }
  }
  std::ranges::stable_sort(fitting, std::greater(), [](const auto& fit) { return fit.first; });
  if (fitting.empty() || 2 * shared_with_namesake >= fitting[0].first) return namesake;
  const auto differs = [&](const Document& row) {
    return cell_of(row, fitting[0].second->name) != cell_of(row, fitting[1].second->name);
  };
  if (fitting.size() > 1 && 4 * fitting[1].first > 3 * fitting[0].first &&
      std::ranges::any_of(rows, differs)) {
    throw Error(
        "{}: the columns '{}' and '{}' both hold the files' {}; with --path-pattern, give that "
        "part "
        "the name of the right one, or write * for it",
        rows.front().file, fitting[0].second->name, fitting[1].second->name, part);
  }
  return fitting[0].second;
}

std::vector<JoinKey> keys_in_paths(const TableRows& rows, std::span<const std::string> files,
                                   const PathPattern* pattern) {
  std::vector<KeyColumn> columns;
  for (const std::string& name : columns_of(rows)) {
    if (is_unnamed_column(name) && counts_rows(rows, name)) continue;
    KeySet& values = columns.emplace_back(KeyColumn{name}).values;
    for (const Document& row : rows) values.insert(key_spelling(cell_of(row, name)));
    values.erase("");
  }
  std::map<std::string, std::pair<std::size_t, KeySet>> parts;  // With the files that have each.
  for (const std::string& file : files) {
    for (const auto& [part, value] : parts_of_path(file, pattern)) {
      if (value.empty()) continue;
      ++parts[part].first;
      parts[part].second.insert(key_spelling(value));
    }
  }
  std::vector<JoinKey> keys;
  for (const auto& [part, found] : parts) {
    if (pattern == nullptr && 2 * found.first <= files.size()) continue;
    const KeyColumn* column = column_for(part, found.second, columns, rows);
    if (column != nullptr && std::ranges::count(keys, column->name, &JoinKey::column) == 0)
      keys.push_back({column->name, part});
  }
  return keys;
}

using RowsByKey = std::unordered_map<std::string, std::vector<std::size_t>>;

/// Empty if a value is.
template <class ValueOf>
std::string joint_key(const std::vector<JoinKey>& keys, const ValueOf& value_for) {
  std::string joint;
  for (const JoinKey& key : keys) {
    const std::string_view value = value_for(key);
    if (value.empty()) return {};
    joint.append(key_spelling(value)).push_back('\0');
  }
  return joint;
}

RowsByKey index_rows(const TableRows& rows, const std::vector<JoinKey>& keys) {
  RowsByKey index;
  for (std::size_t row = 0; row < rows.size(); ++row)
    index[joint_key(keys, [&](const JoinKey& key) { return cell_of(rows[row], key.column); })]
        .push_back(row);
  index.erase("");
  return index;
}

}  // namespace

std::optional<TableJoin> join_by_fields(const TableRows& rows, std::span<const std::string> files,
                                        const PathPattern* pattern, const Document& first) {
  const std::vector<std::string> columns = columns_of(rows);
  std::vector<JoinKey> keys = keys_in_paths(rows, files, pattern);
  TableJoin join;
  if (2 * index_rows(rows, keys).size() <= rows.size()) {
    for (const std::string& column : columns) {
      if (is_unnamed_column(column) || value_of(first.fields, column).empty() ||
          std::ranges::count(keys, column, &JoinKey::column) > 0)
        continue;
      keys.push_back({column, column, false});
      join.is_by_document = true;
    }
  }
  if (keys.empty()) return std::nullopt;

  std::vector<std::string> pairs;
  for (const JoinKey& key : keys) {
    join.columns.push_back(key.column);
    const bool is_namesake = field_key(key.column) == field_key(key.field);
    pairs.push_back(fmt::format("'{}'{}", key.column, is_namesake ? "" : " (" + key.field + ')'));
    if (!is_namesake && std::ranges::count(columns, field_key(key.field), field_key) > 0)
      join.namesakes.push_back(field_key(key.field));
  }
  join.description =
      fmt::format("the column{} {}", keys.size() > 1 ? "s" : "", fmt::join(pairs, " and "));
  join.find = [keys, index = std::make_shared<RowsByKey>(index_rows(rows, keys)),
               own_pattern = pattern != nullptr ? std::optional(*pattern)
                                                : std::nullopt](const Document& document) {
    const Fields parts = parts_of_path(document.file, own_pattern ? &*own_pattern : nullptr);
    const auto found = index->find(joint_key(keys, [&](const JoinKey& key) {
      return value_of(key.is_in_path ? parts : document.fields, key.field);
    }));
    return found == index->end() ? std::vector<std::size_t>() : found->second;
  };
  return join;
}

}  // namespace pds
