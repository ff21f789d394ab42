#pragma once

#include <filesystem>
#include <utility>

namespace pds {

/// A lock between processes. The system drops it when its holder dies, and an exclusive holder may
/// remove the file. A file system without locks is an error.
class FileLock {
 public:
  enum class Kind { kExclusive, kShared };

  /// Makes the file and its folder if need be, and tries once: false if another has the lock.
  explicit FileLock(const std::filesystem::path& path, Kind kind = Kind::kExclusive);
  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

}  // namespace pds
