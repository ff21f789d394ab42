#include "base/io/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "base/io/access.hpp"

namespace pds {

FileLock::FileLock(const std::filesystem::path& path, Kind kind) {
  const auto failure = [&](int code) {
    return Error("cannot lock {}: {}", path.string(), std::strerror(code));
  };
  constexpr mode_t kForGroup = S_ISGID | S_IWGRP;
  const std::filesystem::path folder = path.parent_path();
  struct stat status {};
  make_private_folder(folder, ::stat((folder.parent_path() / ".").c_str(), &status) == 0 &&
                                  (status.st_mode & kForGroup) == kForGroup);

  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file) {
    if (errno == ENOENT) return;  // The holder has just removed the folder.
    throw failure(errno);
  }
  if (::flock(file.get(), (kind == Kind::kShared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return;
    throw failure(errno);
  }
  // A lock on a file that its last holder removed would exclude nobody.
  if (::fstat(file.get(), &status) == 0 && status.st_nlink > 0) file_ = std::move(file);
}

}  // namespace pds
