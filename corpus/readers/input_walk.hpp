#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/io/archive.hpp"

namespace pds {

/// Goes through one input: a file itself, or the members of an archive and of those inside it.
class InputWalk {
 public:
  static constexpr std::size_t kMaxArchiveDepth = 3;

  /// Whether `stored` bytes may not give `expanded` ones. No real text compresses a thousandfold.
  static constexpr bool expands_too_far(std::uint64_t stored, std::uint64_t expanded) {
    return expanded > (std::uint64_t{1} << 30) + 1000 * stored;
  }

  explicit InputWalk(const std::filesystem::path& path);
  InputWalk(const InputWalk&) = delete;
  InputWalk& operator=(const InputWalk&) = delete;
  ~InputWalk();

  /// Moves to the next file, the input itself at first; false at the end.
  bool next();
  /// Makes the members of the present file, which must be unread, come next.
  void enter_archive();

  const std::string& name() const { return name_; }
  /// The present file's path in the archive that holds it; empty for the input itself.
  const std::string& member_path() const { return member_.path; }
  bool is_link() const { return !member_.is_file; }
  /// The present file is opened only when this is first called.
  ByteSource& bytes();

  std::uint64_t stored_bytes_read() const { return root_->stored_bytes_read(); }

 private:
  struct Level {
    std::unique_ptr<ByteSource> bytes;
    std::unique_ptr<Archive> archive;
  };

  void watch(ByteSource& source);

  std::vector<Level> archives_;
  std::unique_ptr<ByteSource> present_;
  const ByteSource* root_;
  std::string name_;
  Archive::Member member_;
  bool started_ = false;
  std::uint64_t expanded_ = 0;
  std::uint64_t stored_ = 0;
};

}  // namespace pds
