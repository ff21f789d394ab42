#pragma once

#include "explorer/jobs.hpp"
#include "explorer/request.hpp"
#include "explorer/watched_folder.hpp"

namespace pds::explorer {

/// The page and the JSON API of one thesaurus folder, without the network.
class Site {
 public:
  /// Throws unless `folder` is a thesaurus. One request may use so many `threads`. A folder that
  /// `is_suspect` is checked whole at the first request instead.
  Site(const std::filesystem::path& folder, int threads, bool is_suspect = false,
       bool is_read_only = false);

  /// From any thread. A failure is a response too.
  Response respond(const Request& request);

 private:
  bool is_read_only_;
  WatchedFolder folder_;
  Jobs jobs_;
};

}  // namespace pds::explorer
