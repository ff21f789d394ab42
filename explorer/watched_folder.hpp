#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "thesaurus/browse/browsable.hpp"

namespace pds::explorer {

/// A thesaurus as one build left it. It goes on answering after the next.
struct Edition {
  Edition(std::filesystem::path place, const Runtime& runtime, std::uint64_t count)
      : folder(std::move(place)), thesaurus(folder, runtime), number(count) {}

  std::filesystem::path folder;
  BrowsableThesaurus thesaurus;
  std::uint64_t number;
};

/// A thesaurus folder that may be built again while it is served.
class WatchedFolder {
 public:
  /// Throws unless it is a thesaurus.
  WatchedFolder(std::filesystem::path folder, const Runtime& runtime);

  /// The latest that could be opened.
  std::shared_ptr<const Edition> edition();

 private:
  /// Of the index, which a build replaces last. The earliest time if there is none.
  std::filesystem::file_time_type time_of_index() const;

  std::filesystem::path folder_;
  Runtime runtime_;
  std::mutex mutex_;
  std::filesystem::file_time_type opened_;
  std::shared_ptr<const Edition> edition_;
};

}  // namespace pds::explorer
