#include "base/io/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"

namespace pds {

FileLock::FileLock(const std::filesystem::path& path, Kind kind) {
  const auto failure = [&](int code) {
    return Error("cannot lock {}: {}", path.string(), std::strerror(code));
  };
  std::error_code folder_error;
  std::filesystem::create_directories(path.parent_path(), folder_error);
  if (folder_error) throw failure(folder_error.value());

  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    if (errno == ENOENT) return;  // The holder has just removed the folder.
    throw failure(errno);
  }
  const int operation = kind == Kind::kShared ? LOCK_SH : LOCK_EX;
  const int code = ::flock(descriptor, operation | LOCK_NB) == 0 ? 0 : errno;
  // A lock on a file that its last holder removed would exclude nobody.
  struct stat status {};
  if (code == 0 && ::fstat(descriptor, &status) == 0 && status.st_nlink > 0) {
    descriptor_ = descriptor;
    return;
  }
  ::close(descriptor);
  if (code != 0 && code != EWOULDBLOCK) throw failure(code);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace pds
