#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>

#include "base/text.hpp"

namespace pds {

using Json = nlohmann::ordered_json;

/// To the seven digits that tables show. What is not finite is written as null.
inline Json json_number(double value) {
  return parse_number<double>(fmt::format("{:.7g}", value)).value_or(value);
}

/// Without a line end. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
inline std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pds
