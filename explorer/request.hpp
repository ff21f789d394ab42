#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pds::explorer {

struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> parameters;
  std::string body;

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
