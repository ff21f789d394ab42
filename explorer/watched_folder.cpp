#include "explorer/watched_folder.hpp"

#include "thesaurus/store/folder.hpp"

namespace pds::explorer {

WatchedFolder::WatchedFolder(std::filesystem::path folder, const Runtime& runtime)
    : folder_(std::move(folder)),
      runtime_(runtime),
      opened_(time_of_index()),
      edition_(std::make_shared<Edition>(folder_, runtime_, 1)) {}

std::filesystem::file_time_type WatchedFolder::time_of_index() const {
  std::error_code missing;
  return std::filesystem::last_write_time(index_path(folder_), missing);
}

std::shared_ptr<const Edition> WatchedFolder::edition() {
  const std::scoped_lock lock(mutex_);
  if (const auto time = time_of_index(); time != opened_) {
    try {
      auto next = std::make_shared<Edition>(folder_, runtime_, edition_->number + 1);
      next->thesaurus.check_parts();
      edition_ = std::move(next);
      opened_ = time;
    } catch (const Error&) {
      // The folder was removed, or is being copied. The next request looks again.
    }
  }
  return edition_;
}

}  // namespace pds::explorer
