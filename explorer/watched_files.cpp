#include "explorer/watched_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"

namespace pds::explorer {

WatchedFiles::WatchedFiles(const std::filesystem::path& folder) {
  std::error_code missing;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder, missing)) {
    if (path.extension() != ".pds") continue;
    Descriptor descriptor(open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!descriptor && errno == ENOENT) continue;
    if (!descriptor) throw Error("{}: cannot open: {}", path.string(), std::strerror(errno));
    const State state = state_of(descriptor);
    files_[path] = {std::move(descriptor), state};
  }
}

WatchedFiles::State WatchedFiles::state_of(const Descriptor& file) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) return {};
  return {status.st_ino,
          status.st_nlink,
          {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
          {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

std::optional<std::filesystem::path> WatchedFiles::overwritten() const {
  for (const auto& [path, file] : files_) {
    const State now = state_of(file.descriptor);
    // Gaining or losing a name counts as a change too.
    if (now.written != file.state.written ||
        (now.changed != file.state.changed && now.links == file.state.links))
      return path;
  }
  return std::nullopt;
}

}  // namespace pds::explorer
