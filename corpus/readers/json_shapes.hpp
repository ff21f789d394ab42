#pragma once

#include <simdjson.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The ways in which one JSON value holds many records.
namespace pds {

using JsonValue = simdjson::dom::element;
/// Names and values.
using JsonRow = std::vector<std::pair<std::string, JsonValue>>;
/// Fills the next row; false at the end.
using JsonRows = std::function<bool(JsonRow&)>;

/// An object's members, the items of an array as "column1" and so on, or a string as "text".
JsonRow row_of(JsonValue value);
/// Of the objects in an array.
JsonRows rows_of_list(JsonValue list);
/// Of a table in one of the forms that pandas writes, or null if `value` is no such. `text_name`
/// may be the name of a column.
JsonRows rows_of_table(JsonValue value, std::string_view text_name);

bool is_list_of_objects(JsonValue value);
/// The size of the strings at any depth that are sentences, or are members called `text_name`.
std::size_t prose_bytes(JsonValue value, std::string_view text_name);

}  // namespace pds
