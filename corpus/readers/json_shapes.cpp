#include "corpus/readers/json_shapes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

simdjson::dom::array items_of(JsonValue list) {
  return list.get_array().value_unsafe();
}

simdjson::dom::object members_of(JsonValue object) {
  return object.get_object().value_unsafe();
}

bool has_name(const JsonRow& row, std::string_view name) {
  return std::ranges::any_of(row,
                             [&](const auto& cell) { return ascii_lower(cell.first) == name; });
}

bool is_numbered(const JsonRow& row) {
  return std::ranges::all_of(
      row, [](const auto& cell) { return parse_number<std::int64_t>(cell.first).has_value(); });
}

/// {"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}
JsonRows rows_below_header(JsonValue header, JsonValue data) {
  std::vector<std::string> names;
  for (const JsonValue name : items_of(header))
    names.push_back(name.is_string() ? std::string(name.get_string().value_unsafe())
                                     : simdjson::minify(name));
  return [names, rows = rows_of_list(data)](JsonRow& row) {
    if (!rows(row)) return false;
    for (std::size_t at = 0; at < std::min(row.size(), names.size()); ++at)
      row[at].first = names[at];
    return true;
  };
}

/// {"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}, or the same with arrays, all of one size.
JsonRows rows_across(const JsonRow& columns) {
  std::vector<std::vector<JsonValue>> cells;
  for (const auto& [name, column] : columns) {
    cells.emplace_back();
    for (const auto& [index, cell] : row_of(column)) cells.back().push_back(cell);
  }
  return [columns, cells = std::move(cells), next = std::size_t{0}](JsonRow& row) mutable {
    if (next == cells[0].size()) return false;
    row = columns;
    for (std::size_t at = 0; at < row.size(); ++at) row[at].second = cells[at][next];
    ++next;
    return true;
  };
}

/// {"0": {"a": 1, "b": 2}, "1": {"a": 3, "b": 4}}
JsonRows rows_by_key(const JsonRow& records) {
  return [records, next = std::size_t{0}](JsonRow& row) mutable {
    if (next == records.size()) return false;
    row = row_of(records[next++].second);
    return true;
  };
}

}  // namespace

JsonRow row_of(JsonValue value) {
  JsonRow row;
  if (value.is_object()) {
    for (const auto& [key, member] : members_of(value)) row.emplace_back(key, member);
  } else if (value.is_array()) {
    for (const JsonValue item : items_of(value))
      row.emplace_back(fmt::format("column{}", row.size() + 1), item);
  } else {
    row.emplace_back("text", value);
  }
  return row;
}

JsonRows rows_of_list(JsonValue list) {
  return [next = items_of(list).begin(), end = items_of(list).end()](JsonRow& row) mutable {
    if (next == end) return false;
    row = row_of(*next);
    ++next;
    return true;
  };
}

JsonRows rows_of_table(JsonValue value, std::string_view text_name) {
  if (!value.is_object()) return nullptr;
  JsonValue header;
  JsonValue data;
  if (value["columns"].get(header) == simdjson::SUCCESS &&
      value["data"].get(data) == simdjson::SUCCESS && header.is_array() && data.is_array() &&
      !is_list_of_objects(data))
    return rows_below_header(header, data);
  const JsonRow outer = row_of(value);
  // A pandas Series.
  if (!outer.empty() && outer[0].second.is_string() && is_numbered(outer))
    return rows_by_key(outer);
  if (outer.empty() || !(outer[0].second.is_object() || outer[0].second.is_array())) return nullptr;
  const JsonRow inner = row_of(outer[0].second);
  bool is_grid = !inner.empty();
  for (const auto& [name, member] : outer) {
    if (member.type() != outer[0].second.type() || is_list_of_objects(member)) return nullptr;
    is_grid = is_grid && std::ranges::equal(row_of(member), inner, {}, &JsonRow::value_type::first,
                                            &JsonRow::value_type::first);
  }
  if (outer[0].second.is_array()) {
    const auto has_prose = [](const auto& column) { return prose_bytes(column.second, "") > 0; };
    return is_grid && outer.size() > 1 && std::ranges::any_of(outer, has_prose) ? rows_across(outer)
                                                                                : nullptr;
  }
  if (is_grid && (is_numbered(inner) || (has_name(outer, text_name) && outer.size() > 1)))
    return rows_across(outer);
  const auto has_text = [&](const auto& record) {
    return has_name(row_of(record.second), text_name);
  };
  if (is_numbered(outer) || (outer.size() > 1 && std::ranges::all_of(outer, has_text)))
    return rows_by_key(outer);
  if (!is_grid || outer.size() < 2) return nullptr;
  // A table has more rows than columns.
  return outer.size() >= inner.size() ? rows_by_key(outer) : rows_across(outer);
}

bool is_list_of_objects(JsonValue value) {
  return value.is_array() && items_of(value).size() > 0 && (*items_of(value).begin()).is_object();
}

std::size_t prose_bytes(JsonValue value, std::string_view text_name) {
  std::size_t bytes = 0;
  if (value.is_string()) {
    const std::string_view text = trim(value.get_string().value_unsafe());
    return wordiness_of(text) == Wordiness::kNone ? 0 : text.size();
  }
  if (value.is_array()) {
    for (const JsonValue item : items_of(value)) bytes += prose_bytes(item, text_name);
  } else if (value.is_object()) {
    for (const auto& [key, member] : members_of(value)) {
      const bool is_text =
          key == text_name && member.is_string() && !is_code(member.get_string().value_unsafe());
      bytes += is_text ? member.get_string_length().value_unsafe() : prose_bytes(member, text_name);
    }
  }
  return bytes;
}

}  // namespace pds
