#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pds::explorer {

/// An HTTP request. What reads a parameter throws a UsageError unless it is within its limits.
struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> parameters;
  std::string body;

  std::string text(const std::string& name) const;
  std::string text_or(const std::string& name, const std::string& usual) const;
  /// All the values of a parameter that may be repeated.
  std::vector<std::string> texts(const std::string& name) const;
  /// A whole number from 0 to `most`.
  std::optional<std::size_t> count(const std::string& name, std::size_t most) const;
  double number_or(const std::string& name, double usual) const;

  bool operator==(const Request&) const = default;
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
};

/// {"error": message}
Response error_response(int status, std::string_view message);

}  // namespace pds::explorer
