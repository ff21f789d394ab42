#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/json.hpp"
#include "explorer/request.hpp"
#include "explorer/watched_folder.hpp"

namespace pds::explorer {

/// A call of the JSON API.
struct Endpoint {
  std::string path;
  /// Gives an object.
  std::function<Json(const Edition&, const Request&)> answer;
  /// Whether it is slow enough to run as a job.
  bool is_job = false;
  std::string_view method = "GET";
};

std::span<const Endpoint> endpoints();

}  // namespace pds::explorer
