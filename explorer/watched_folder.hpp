#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "explorer/watched_files.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::explorer {

/// A thesaurus as one build left it. It goes on answering after the next.
struct Edition {
  Edition(const std::filesystem::path& folder, const Runtime& runtime, std::uint64_t count)
      : files(folder), thesaurus(folder, runtime), number(count) {}

  /// Noted before they are opened, so that no change in between is missed.
  WatchedFiles files;
  Thesaurus thesaurus;
  std::uint64_t number;
};

/// A thesaurus folder that may be built again, copied over or damaged while it is served.
class WatchedFolder {
 public:
  /// Throws unless it is a thesaurus. One that `is_suspect` is left for `edition` to open.
  WatchedFolder(std::filesystem::path folder, const Runtime& runtime, bool is_suspect);

  /// The latest that could be opened. Each but the first has had all its checksums checked. Throws
  /// DamagedFile if its files have been overwritten, until the folder is whole again.
  std::shared_ptr<const Edition> edition();

 private:
  std::filesystem::path folder_;
  Runtime runtime_;
  std::mutex mutex_;
  std::uint64_t editions_ = 0;
  std::shared_ptr<const Edition> edition_;
};

}  // namespace pds::explorer
