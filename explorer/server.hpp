#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "base/runtime.hpp"

namespace pds::explorer {

struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 takes any free one. A browser keeps a review under the port, so the default is fixed.
  int port = 8737;
};

/// Serves the explorer of a thesaurus until the process ends. Calls `on_ready` with the URL once
/// it listens. Throws if the folder is no thesaurus, or the address cannot be had.
void serve(const std::filesystem::path& folder, const ServerOptions& options,
           const Runtime& runtime, const std::function<void(const std::string&)>& on_ready);

}  // namespace pds::explorer
