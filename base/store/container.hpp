#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/files.hpp"
#include "base/memory.hpp"

// The one file format of everything that pds stores. docs/formats.md has the byte layout.
namespace pds {

/// A kind of stored file ("corpus", "language model") and the newest version of its layout.
struct FileKind {
  std::string_view name;
  std::uint32_t version;
};

/// What made a file.
struct Provenance {
  std::string settings;      ///< Readable "key=value" pairs, separated by spaces.
  std::uint64_t inputs = 0;  ///< A fingerprint of the inputs.
};

struct SectionEntry {
  std::string name;
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t checksum;
};

/// Writes named sections, one after another. Nothing exists under `path` before `commit`.
class ContainerWriter {
 public:
  ContainerWriter(const std::filesystem::path& path, FileKind kind, Provenance provenance);

  /// Stores a contiguous range of plain values as it lies in memory, 64-byte aligned.
  template <class Range>
  void add(std::string_view name, const Range& values) {
    add_bytes(name, std::as_bytes(std::span(values)));
  }
  template <class T>
  void add_value(std::string_view name, const T& value) {
    add(name, std::span(&value, 1));
  }
  /// The same through zstd; the bytes do not depend on `threads`.
  template <class Range>
  void add_compressed(std::string_view name, const Range& values, int threads = 1) {
    add_compressed_bytes(name, std::as_bytes(std::span(values)), threads);
  }
  void commit();

 private:
  void add_bytes(std::string_view name, std::span<const std::byte> bytes);
  void add_compressed_bytes(std::string_view name, std::span<const std::byte> bytes, int threads);

  AtomicFile file_;
  FileKind kind_;
  Provenance provenance_;
  std::vector<SectionEntry> sections_;
};

/// A stored file, mapped. Copies share the mapping, and spans last as long as any copy does.
class Container {
 public:
  /// Checks the magic, the length and the table of contents, but no section.
  explicit Container(const std::filesystem::path& path);
  /// Also checks that the file is of this kind, and of this version or an older one.
  Container(const std::filesystem::path& path, FileKind kind);
  /// A file built into the program, at a 64-byte aligned address. `name` is for messages.
  Container(std::string_view name, std::span<const std::byte> image);

  /// The kind that a file's header claims; nothing if it is not one of ours.
  static std::optional<std::string> kind_of(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  const std::string& kind() const { return kind_; }
  std::uint32_t version() const { return version_; }
  const Provenance& provenance() const { return provenance_; }
  /// Covers every section's checksum, so it identifies the contents without reading them.
  std::uint64_t fingerprint() const { return fingerprint_; }
  bool has(std::string_view name) const;

  /// A section, whose checksum is checked the first time.
  template <class T>
  std::span<const T> read(std::string_view name) const {
    return view<T>(checked_bytes(name));
  }
  /// A section too large to check at every start; `verify` covers it.
  template <class T>
  std::span<const T> map(std::string_view name) const {
    return view<T>(bytes(name));
  }
  template <class T>
  T read_value(std::string_view name) const {
    const auto values = read<T>(name);
    require(values.size() == 1, "a section has the wrong length");
    return values.front();
  }
  std::string_view read_text(std::string_view name) const {
    const auto text = read<char>(name);
    return {text.data(), text.size()};
  }
  /// A section written by `add_compressed`, checked.
  template <class T>
  BigVector<T> read_compressed(std::string_view name, int threads = 1) const {
    const auto frames = checked_bytes(name);
    BigVector<T> values(decompressed_size(frames) / sizeof(T));
    decompress(frames, std::as_writable_bytes(std::span(values)), threads);
    return values;
  }

  /// Checks every section's checksum, without coming to hold the file. `read` then checks no more.
  void verify() const;
  /// Throws DamagedFile, naming the file and `problem`, unless `condition` holds.
  void require(bool condition, std::string_view problem) const;

 private:
  template <class T>
  std::span<const T> view(std::span<const std::byte> raw) const {
    require(raw.size() % sizeof(T) == 0, "a section has the wrong length");
    return {reinterpret_cast<const T*>(raw.data()), raw.size() / sizeof(T)};
  }
  void read_frame();
  void read_contents(std::span<const std::byte> table);
  const SectionEntry& entry(std::string_view name) const;
  std::span<const std::byte> bytes(std::string_view name) const;
  std::span<const std::byte> checked_bytes(std::string_view name) const;
  void require_checksum(const SectionEntry& section, std::uint64_t checksum) const;
  std::size_t decompressed_size(std::span<const std::byte> frames) const;
  void decompress(std::span<const std::byte> frames, std::span<std::byte> out, int threads) const;

  std::filesystem::path path_;
  std::shared_ptr<const MappedFile> file_;
  std::span<const std::byte> image_;
  std::string kind_;
  std::uint32_t version_ = 0;
  Provenance provenance_;
  std::uint64_t fingerprint_ = 0;
  std::vector<SectionEntry> sections_;
  std::shared_ptr<std::atomic<bool>[]> checked_;  ///< By section.
};

/// For `-o`, before any work: throws if `output` is one of `inputs`, or exists and is not a pds
/// file of this kind.
void check_replaceable(const std::filesystem::path& output, FileKind kind,
                       std::span<const std::filesystem::path> inputs);

}  // namespace pds
