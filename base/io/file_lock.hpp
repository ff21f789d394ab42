#pragma once

#include <filesystem>
#include <utility>

namespace pds {

/// An exclusive lock between processes. The system drops it when its holder dies, and the holder
/// may remove the file.
class FileLock {
 public:
  /// Makes the file and its folder if need be, and tries once: false if another has the lock.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

}  // namespace pds
