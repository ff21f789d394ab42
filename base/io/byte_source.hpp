#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace pds {

/// The bytes of a user's file, pipe or standard input ("-"), decompressed if they are gzip, xz,
/// bzip2 or zstd.
class ByteSource {
 public:
  /// Telling a compressed input takes its first 14 bytes, which a dialogue cannot wait for: there,
  /// turn `decompress` off.
  explicit ByteSource(const std::filesystem::path& path, bool decompress = true);
  ~ByteSource();

  /// Fills `buffer` as far as the input goes, and returns the count: less only at the end.
  std::size_t read(std::span<char> buffer);
  /// The next bytes, as many as are at hand and valid until the next call; empty at the end.
  std::span<const char> read_some();
  /// The next `count` bytes, or all that are left, which the next read will still return.
  std::string_view peek(std::size_t count);
  /// The path as given, or "standard input".
  const std::string& name() const { return name_; }
  /// How much of the stored (compressed) file has been read, for progress.
  std::uint64_t stored_bytes_read() const;

 private:
  struct State;
  std::string name_;
  std::unique_ptr<State> state_;
};

}  // namespace pds
