#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace pds {

/// Gives the next bytes of a stream, valid until the next call; none at the end.
using ByteStream = std::function<std::span<const char>()>;

/// Gives `bytes`, which must outlive the stream, in one piece.
ByteStream stream_of(std::string_view bytes);

/// The error for compressed data or an archive that is not whole. `reason` may be null.
Error damaged_input(std::string_view name, const char* reason);

/// The bytes of a user's file, pipe or standard input ("-"), decompressed if they are gzip, xz,
/// bzip2 or zstd.
class ByteSource {
 public:
  /// Telling a compressed input takes its first 10 bytes, which a dialogue cannot wait for: there,
  /// turn `decompress` off.
  explicit ByteSource(const std::filesystem::path& path, bool decompress = true);
  /// Bytes that are not a file of their own, such as a member of an archive.
  ByteSource(std::string name, ByteStream stream);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  /// Fills `buffer` as far as the input goes, and returns the count: less only at the end.
  std::size_t read(std::span<char> buffer);
  /// The next bytes, as many as are at hand and valid until the next call; empty at the end.
  std::span<const char> read_some();
  /// All that is left. More than `limit` bytes are an error, which calls the input `what`.
  std::string read_all(std::size_t limit, std::string_view what);
  /// The next `count` bytes, or all that are left, which the next read will still return.
  std::string_view peek(std::size_t count);
  /// Has `watcher` told the size of each block that is read from now on. It may throw.
  void watch(std::function<void(std::size_t)> watcher) { watcher_ = std::move(watcher); }

  /// The path as given, or "standard input".
  const std::string& name() const { return name_; }
  /// How much of the stored (compressed) file has been read, for progress.
  std::uint64_t stored_bytes_read() const;
  /// The descriptor of a regular file that is not compressed, and so allows seeking; else -1.
  int seekable_descriptor() const;

 private:
  class File;
  class Layer;

  void add_decompressors();

  std::string name_;
  std::unique_ptr<File> file_;
  /// The stored bytes first; each further layer decompresses the one before it.
  std::vector<std::unique_ptr<Layer>> layers_;
  std::function<void(std::size_t)> watcher_;
};

/// The error for an input of more than `limit` bytes, a whole number of megabytes.
Error too_large(std::string_view name, std::size_t limit, std::string_view what);

}  // namespace pds
