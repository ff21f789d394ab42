#include "base/io/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.hpp"

namespace pds {

int open_for_reading(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw Error("{}: this is a folder; name a file", path.string());
  }
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    throw Error("{}: cannot open: {}; check the path", path.string(), std::strerror(errno));
  }
  return descriptor;
}

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code ignored;  // Opening the file gives the reason.
  std::filesystem::create_directories(path_.parent_path(), ignored);
  for (int number = 0; !try_temporary(number);) ++number;
}

bool AtomicFile::try_temporary(int number) {
  temporary_ = path_.parent_path() / fmt::format(".{}.{}.tmp", path_.filename().string(), number);
  const int descriptor =
      open(temporary_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (descriptor < 0) fail();
  const bool in_use = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // Between the opening and the lock, another writer may have given this file its final name.
  struct stat opened {};
  struct stat named {};
  if (in_use || fstat(descriptor, &opened) != 0 || stat(temporary_.c_str(), &named) != 0 ||
      opened.st_ino != named.st_ino) {
    close(descriptor);
    return false;
  }
  if (ftruncate(descriptor, 0) != 0 || (file_ = fdopen(descriptor, "wb")) == nullptr) fail();
  return true;
}

AtomicFile::~AtomicFile() {
  if (file_ == nullptr) return;
  unlink(temporary_.c_str());
  std::fclose(file_);
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
  size_ += bytes.size();
}

void AtomicFile::commit() {
  if (std::fflush(file_) != 0 || fsync(fileno(file_)) != 0 ||
      std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    fail();
  }
  std::fclose(std::exchange(file_, nullptr));
}

void AtomicFile::fail() const {
  const int cause = errno;
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw Error("{}: cannot write: {}; {}", path_.string(), std::strerror(cause),
              full ? "free some space or write to another disk" : "choose another place");
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  AtomicFile file(path);
  file.write(text);
  file.commit();
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    throw Error("{}: this is a pipe or a device; save it as a file first", path.string());
  }
  const int descriptor = open_for_reading(path);
  const auto size = static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END));
  void* start = size == 0 ? nullptr : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int cause = errno;
  close(descriptor);
  if (start == MAP_FAILED) throw Error("{}: cannot map: {}", path.string(), std::strerror(cause));
  bytes_ = {static_cast<const std::byte*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

}  // namespace pds
