#include "base/store/container.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/parallel.hpp"

namespace pds {
namespace {

static_assert(std::endian::native == std::endian::little, "stored files are little-endian");

using Magic = std::array<char, 8>;
constexpr Magic kMagic = {'\x89', 'P', 'D', 'S', '\r', '\n', '\x1a', '\n'};
constexpr std::uint32_t kContainerVersion = 1;
constexpr std::size_t kAlignment = 64;
/// A compressed section is a run of zstd frames of this much each, so that threads share them.
constexpr std::size_t kFrameBytes = std::size_t{4} << 20;
/// A zstd block takes at least 4 bytes and gives at most 128 KB.
constexpr std::size_t kHighestRatio = 1 << 15;

struct Header {
  Magic magic = kMagic;
  std::uint32_t container_version = kContainerVersion;
  std::uint32_t version = 0;
  std::array<char, 40> kind{};
  std::uint64_t checksum = 0;  ///< Of the fields above.

  std::uint64_t expected_checksum() const {
    return fingerprint(std::as_bytes(std::span(this, 1)).first(offsetof(Header, checksum)));
  }
  std::string kind_name() const { return {kind.data(), strnlen(kind.data(), kind.size())}; }
};

struct Trailer {
  std::uint64_t table_offset = 0;
  std::uint64_t table_checksum = 0;  ///< Seeded with the header's.
  Magic magic = kMagic;
};

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

template <class T>
T load(std::span<const std::byte> bytes) {
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

Header header_of(FileKind kind) {
  Header header{.version = kind.version};
  kind.name.copy(header.kind.data(), header.kind.size());
  header.checksum = header.expected_checksum();
  return header;
}

void append_number(std::string& table, std::uint64_t number) {
  table.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void append_text(std::string& table, std::string_view text) {
  append_number(table, text.size());
  table += text;
}

/// Does not come to hold a large mapped section. A file may have very many small ones.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  return bytes.size() < kLeastBigBlock ? fingerprint(bytes) : fingerprint_mapped(bytes);
}

struct Frame {
  std::span<const std::byte> stored;
  std::size_t offset;
  std::size_t size;
};

std::vector<Frame> list_frames(const Container& container, std::span<const std::byte> rest) {
  std::vector<Frame> frames;
  for (std::size_t offset = 0; !rest.empty(); offset += frames.back().size) {
    const std::size_t stored = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    const auto size = ZSTD_getFrameContentSize(rest.data(), rest.size());
    container.require(
        ZSTD_isError(stored) == 0 && size <= kFrameBytes && size <= stored * kHighestRatio,
        "a section does not decompress");
    frames.push_back({rest.first(stored), offset, size});
    rest = rest.subspan(stored);
  }
  return frames;
}

}  // namespace

ContainerWriter::ContainerWriter(const std::filesystem::path& path, FileKind kind,
                                 Provenance provenance)
    : file_(path), kind_(kind), provenance_(std::move(provenance)) {
  file_.write(bytes_of(header_of(kind_)));
}

void ContainerWriter::add_bytes(std::string_view name, std::span<const std::byte> bytes) {
  sections_.push_back({std::string(name), file_.size(), bytes.size(), checksum_of(bytes)});
  stream_mapped(bytes, [&](auto piece) { file_.write(piece); });
  file_.write(std::string(-file_.size() % kAlignment, '\0'));
}

void ContainerWriter::add_compressed_bytes(std::string_view name, std::span<const std::byte> bytes,
                                           int threads) {
  constexpr int kLevel = 1;
  std::vector<std::string> frames((bytes.size() + kFrameBytes - 1) / kFrameBytes);
  parallel_blocks(bytes.size(), kFrameBytes, threads, [&](std::size_t begin, std::size_t end, int) {
    std::string& frame = frames[begin / kFrameBytes];
    frame.resize(ZSTD_compressBound(end - begin));
    const std::size_t size =
        ZSTD_compress(frame.data(), frame.size(), &bytes[begin], end - begin, kLevel);
    if (ZSTD_isError(size) != 0) throw Error("cannot compress: {}", ZSTD_getErrorName(size));
    frame.resize(size);
    frame.shrink_to_fit();
  });
  std::string joined;
  for (std::string& frame : frames) joined += std::exchange(frame, {});
  add(name, joined);
}

void ContainerWriter::commit() {
  std::string table;
  append_text(table, provenance_.settings);
  append_number(table, provenance_.inputs);
  for (const SectionEntry& section : sections_) {
    append_text(table, section.name);
    for (const auto number : {section.offset, section.size, section.checksum}) {
      append_number(table, number);
    }
  }
  const Trailer trailer{file_.size(), fingerprint(table, header_of(kind_).checksum)};
  file_.write(table);
  file_.write(bytes_of(trailer));
  file_.commit();
}

Container::Container(const std::filesystem::path& path)
    : path_(path), file_(std::make_shared<MappedFile>(path)), image_(file_->bytes()) {
  read_frame();
}

Container::Container(std::string_view name, std::span<const std::byte> image)
    : path_(name), image_(image) {
  read_frame();
}

void Container::read_frame() {
  if (image_.empty()) throw DamagedFile("{}: the file is empty; make it again", path_.string());
  if (std::memcmp(image_.data(), kMagic.data(), std::min(image_.size(), kMagic.size())) != 0) {
    throw DamagedFile("{}: this is not a file that pds made; check the path", path_.string());
  }
  const bool whole = image_.size() >= sizeof(Header) + sizeof(Trailer) &&
                     load<Trailer>(image_.last(sizeof(Trailer))).magic == kMagic;
  if (!whole) {
    throw DamagedFile("{}: the file is truncated; copy or make it again", path_.string());
  }
  const auto header = load<Header>(image_);
  require(header.checksum == header.expected_checksum(), "the header fails its checksum");
  if (header.container_version > kContainerVersion) {
    throw Error("{}: a newer version of pds made this file; upgrade pds", path_.string());
  }
  kind_ = header.kind_name();
  version_ = header.version;

  const auto trailer = load<Trailer>(image_.last(sizeof(Trailer)));
  const auto body = image_.first(image_.size() - sizeof(Trailer));
  const auto table = body.subspan(std::min(trailer.table_offset, body.size()));
  fingerprint_ = pds::fingerprint(table, header.checksum);
  require(fingerprint_ == trailer.table_checksum, "the table of contents fails its checksum");
  read_contents(table);
}

Container::Container(const std::filesystem::path& path, FileKind kind) : Container(path) {
  if (kind_ != kind.name) {
    throw Error("{}: this is a {} file, where a {} file is needed", path.string(), kind_,
                kind.name);
  }
  if (version_ > kind.version) {
    throw Error(
        "{}: a newer version of pds made this {} (format {}; this one reads up to {}); "
        "upgrade pds",
        path.string(), kind_, version_, kind.version);
  }
}

void Container::read_contents(std::span<const std::byte> table) {
  const auto take = [&](std::uint64_t size) {
    require(size <= table.size(), "the table of contents is cut short");
    return std::exchange(table, table.subspan(size)).first(size);
  };
  const auto number = [&] { return load<std::uint64_t>(take(sizeof(std::uint64_t))); };
  const auto text = [&] {
    const auto characters = view<char>(take(number()));
    return std::string(characters.begin(), characters.end());
  };
  provenance_ = {text(), number()};
  const std::size_t size = image_.size();
  sections_.reserve(table.size() / (4 * sizeof(std::uint64_t)));
  while (!table.empty()) {
    const SectionEntry section{text(), number(), number(), number()};
    require(section.offset % kAlignment == 0 && section.offset <= size &&
                section.size <= size - section.offset,
            "a section lies outside the file");
    sections_.push_back(section);
  }
  // A file may have a section for each word.
  std::ranges::sort(sections_, {}, &SectionEntry::name);
  checked_ = std::make_unique<std::atomic<bool>[]>(sections_.size());
}

std::optional<std::string> Container::kind_of(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  const MappedFile file(path);
  if (file.bytes().size() < sizeof(Header)) return std::nullopt;
  const auto header = load<Header>(file.bytes());
  if (header.magic != kMagic) return std::nullopt;
  return header.kind_name();
}

bool Container::has(std::string_view name) const {
  return std::ranges::binary_search(sections_, name, std::less(), &SectionEntry::name);
}

const SectionEntry& Container::entry(std::string_view name) const {
  const auto found = std::ranges::lower_bound(sections_, name, std::less(), &SectionEntry::name);
  if (found == sections_.end() || found->name != name)
    require(false, fmt::format("the section '{}' is missing", name));
  return *found;
}

std::span<const std::byte> Container::bytes(std::string_view name) const {
  const SectionEntry& section = entry(name);
  return image_.subspan(section.offset, section.size);
}

std::span<const std::byte> Container::checked_bytes(std::string_view name) const {
  const SectionEntry& section = entry(name);
  const auto raw = image_.subspan(section.offset, section.size);
  std::atomic<bool>& checked = checked_[&section - sections_.data()];
  if (!checked) require_checksum(section, pds::fingerprint(raw));
  checked = true;
  return raw;
}

void Container::require_checksum(const SectionEntry& section, std::uint64_t checksum) const {
  if (checksum == section.checksum) return;
  require(false, fmt::format("the section '{}' fails its checksum", section.name));
}

std::size_t Container::decompressed_size(std::span<const std::byte> frames) const {
  const auto listed = list_frames(*this, frames);
  return listed.empty() ? 0 : listed.back().offset + listed.back().size;
}

void Container::decompress(std::span<const std::byte> frames, std::span<std::byte> out,
                           int threads) const {
  require(decompressed_size(frames) == out.size(), "a section has the wrong length");
  const auto listed = list_frames(*this, frames);
  parallel_for(listed.size(), threads, [&](std::size_t i, int) {
    const auto& [stored, offset, size] = listed[i];
    require(ZSTD_decompress(out.data() + offset, size, stored.data(), stored.size()) == size,
            "a section does not decompress");
  });
}

void Container::verify() const {
  for (const SectionEntry& section : sections_) {
    const auto raw = image_.subspan(section.offset, section.size);
    require_checksum(section, fingerprint_mapped(raw));
    checked_[&section - sections_.data()] = true;
  }
}

void Container::require(bool condition, std::string_view problem) const {
  if (condition) return;
  throw DamagedFile("{}: the file is damaged ({}); copy or make it again", path_.string(), problem);
}

void check_replaceable(const std::filesystem::path& output, FileKind kind,
                       std::span<const std::filesystem::path> inputs) {
  refuse_dangling_link(output);
  std::error_code ignored;
  if (!std::filesystem::exists(output, ignored)) return;
  for (const auto& input : inputs) {
    if (std::filesystem::equivalent(output, input, ignored)) {
      throw Error("{}: the output is one of the inputs; choose another name", output.string());
    }
  }
  if (Container::kind_of(output) != kind.name) {
    throw Error("{}: exists and is not a pds {} file, so it is left alone; choose another name",
                output.string(), kind.name);
  }
}

}  // namespace pds
