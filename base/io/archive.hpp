#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <string>

#include "base/io/byte_source.hpp"

struct archive;

namespace pds {

/// The members of a zip or tar archive, in the order in which they are stored. An archive that is
/// damaged or cut short is an error, never fewer or shorter members.
class Archive {
 public:
  /// A zip's directory is at its end, so one that is not a plain file has to be held in memory.
  static constexpr std::size_t kMaxHeldZipBytes = std::size_t{1} << 30;

  struct Member {
    /// As in the archive, without a leading "./" or "/".
    std::string path;
    /// False for a link or a device.
    bool is_file = true;
  };

  /// Whether the next bytes are those of a zip or a tar.
  static bool starts(ByteSource& source);
  /// The Decompressor of xz and bzip2.
  static ByteStream decompress(ByteStream input, const std::string& name);

  /// `source` must be unread, and outlive the archive.
  explicit Archive(ByteSource& source);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  /// Moves to the next member that is not a folder; false at the end.
  bool next(Member& member);
  /// The next bytes of that member; none at its end, which is where its checksum is tested.
  std::span<const char> read_some();

 private:
  Archive(ByteStream input, std::string name);

  static std::int64_t supply(archive* reader, void* owner, const void** block);
  void check(bool sound) const;

  ByteStream input_;
  std::string name_;
  std::string held_;
  /// What `input_` threw, which must not pass through libarchive.
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> reader_;
};

}  // namespace pds
