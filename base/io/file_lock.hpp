#pragma once

#include <filesystem>

#include "base/io/descriptor.hpp"

namespace pds {

/// A lock between processes. The system drops it when its holder dies, and an exclusive holder may
/// remove the file. A file system without locks is an error.
class FileLock {
 public:
  enum class Kind { kExclusive, kShared };

  /// Makes the file and its folder if need be, and tries once: false if another has the lock.
  /// What is worked on under a lock may hold a corpus, so a new folder is private. Inside one that
  /// is set up for a group (chmod g+ws), it is the group's too.
  explicit FileLock(const std::filesystem::path& path, Kind kind = Kind::kExclusive);

  explicit operator bool() const { return static_cast<bool>(file_); }

 private:
  Descriptor file_;
};

}  // namespace pds
