#include "explorer/watched_folder.hpp"

#include "base/error.hpp"

namespace pds::explorer {

WatchedFolder::WatchedFolder(std::filesystem::path folder, const Runtime& runtime, bool is_suspect)
    : folder_(std::move(folder)), runtime_(runtime) {
  if (!is_suspect) edition_ = std::make_shared<Edition>(folder_, runtime_, ++editions_);
}

std::shared_ptr<const Edition> WatchedFolder::edition() {
  const std::scoped_lock lock(mutex_);
  if (edition_ && edition_->files.overwritten()) edition_.reset();
  try {
    while (!edition_ || edition_->files != WatchedFiles(folder_)) {
      auto next = std::make_shared<Edition>(folder_, runtime_, ++editions_);
      next->thesaurus.check_parts();
      // Otherwise it may have opened files that it does not watch.
      if (next->files == WatchedFiles(folder_)) edition_ = std::move(next);
    }
  } catch (const Error& error) {
    // The folder was removed, or is being copied. The next request looks again.
    if (!edition_) throw DamagedFile("{}", error.what());
  }
  return edition_;
}

}  // namespace pds::explorer
