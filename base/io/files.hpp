#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/io/descriptor.hpp"

namespace pds {

/// Opens a file or pipe for reading; throws an Error with the reason.
Descriptor open_for_reading(const std::filesystem::path& path);

/// A path to an open file, which may have no name. An AtomicFile appends to such a file.
std::filesystem::path path_of(const Descriptor& file);

/// Throws if `output` is a symbolic link to nothing: its owner may mean the link or its target.
void refuse_dangling_link(const std::filesystem::path& output);

/// A file that appears under its name whole or not at all: it is written under a temporary name
/// and renamed by `commit`. Missing parent folders are made. Every failed write throws.
/// The temporary name is ".NAME.RANDOM.tmp"; the next writer removes what a killed one left.
/// In place of another file, it is its owner's alone until `commit` gives it that file's access.
class AtomicFile {
 public:
  /// If nothing has the name `path`, it may take the place of a `predecessor` of another name.
  explicit AtomicFile(std::filesystem::path path, const std::filesystem::path& predecessor = {});
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  std::uint64_t size() const { return size_; }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path predecessor_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
  std::uint64_t size_ = 0;
};

/// Writes a whole file through AtomicFile.
void write_file(const std::filesystem::path& path, std::string_view text,
                const std::filesystem::path& predecessor = {});

/// Gives `take` the bytes a few megabytes at a time. If a file lies behind them, the pages of each
/// piece are handed back after it.
void stream_mapped(std::span<const std::byte> mapped,
                   const std::function<void(std::span<const std::byte>)>& take);

/// A regular file's bytes, mapped read-only.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const std::byte> bytes() const { return bytes_; }
  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace pds
