#include "explorer/request.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "explorer/limits.hpp"

namespace pds::explorer {

std::vector<std::string> Request::texts(const std::string& name) const {
  std::vector<std::string> values;
  for (auto [at, end] = parameters.equal_range(name); at != end; ++at) {
    const std::string& value = at->second;
    if (value.size() > kMostParameterBytes)
      throw UsageError("'{}' is longer than {} bytes; shorten it", name, kMostParameterBytes);
    if (!is_utf8(value) || value.find('\0') != std::string::npos)
      throw UsageError("'{}' is not text; send it as UTF-8", name);
    if (!value.empty()) values.push_back(value);
  }
  if (values.size() > kMostConditions)
    throw UsageError("'{}' is given more than {} times; give fewer", name, kMostConditions);
  return values;
}

std::string Request::text_or(const std::string& name, const std::string& usual) const {
  const std::vector<std::string> values = texts(name);
  if (values.size() > 1) throw UsageError("'{}' is given more than once; give one", name);
  return values.empty() ? usual : values.front();
}

std::string Request::text(const std::string& name) const {
  std::string value = text_or(name, "");
  if (value.empty()) throw UsageError("{} needs the parameter '{}'", path, name);
  return value;
}

std::optional<std::size_t> Request::count(const std::string& name, std::size_t most) const {
  const std::string value = text_or(name, "");
  if (value.empty()) return std::nullopt;
  const auto number = parse_number<std::size_t>(value);
  if (number && *number <= most) return number;
  throw UsageError("'{}' must be a whole number from 0 to {}, not '{}'", name, most, value);
}

double Request::number_or(const std::string& name, double usual) const {
  const std::string value = text_or(name, "");
  if (value.empty()) return usual;
  if (const auto number = parse_number<double>(value)) return *number;
  throw UsageError("'{}' must be a number, not '{}'", name, value);
}

Response error_response(int status, std::string_view message) {
  return {status, "application/json", json_line({{"error", message}})};
}

}  // namespace pds::explorer
