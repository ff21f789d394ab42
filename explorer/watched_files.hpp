#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "base/io/descriptor.hpp"

namespace pds::explorer {

/// The stored files of a folder, as they were at one time.
class WatchedFiles {
 public:
  explicit WatchedFiles(const std::filesystem::path& folder);

  /// Whether the folder has the same files in the same state.
  bool operator==(const WatchedFiles& other) const { return files_ == other.files_; }
  /// One that has been written to since, which a mapping of it would show. A file
  /// that was removed, or whose name was given to another, is as it was.
  std::optional<std::filesystem::path> overwritten() const;

 private:
  struct State {
    std::uint64_t inode = 0;
    std::uint64_t links = 0;
    /// The size, and the time of the last write in seconds and nanoseconds.
    std::array<std::int64_t, 3> written{};
    /// The time of the last change of any kind. Unlike the other, no program can set it back.
    std::array<std::int64_t, 2> changed{};
    bool operator==(const State&) const = default;
  };
  struct File {
    Descriptor descriptor;
    State state;
    bool operator==(const File& other) const { return state == other.state; }
  };

  static State state_of(const Descriptor& file);

  std::map<std::filesystem::path, File> files_;
};

}  // namespace pds::explorer
