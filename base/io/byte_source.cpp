#include "base/io/byte_source.hpp"

#include <archive.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/io/files.hpp"
#include "base/io/gzip.hpp"

namespace pds {

struct ByteSource::State {
  int descriptor = STDIN_FILENO;
  archive* reader = archive_read_new();
  std::span<const char> unread;
  std::string peeked;
  bool ended = false;
  std::string gzip_start;  ///< What was read to recognise gzip.
  std::optional<Gunzip> gunzip;

  ~State() {
    archive_read_free(reader);
    if (descriptor != STDIN_FILENO) close(descriptor);
  }

  Error failure(const std::string& name) const {
    const char* reason = archive_error_string(reader);
    return Error("{}: cannot read: {}; the file may be cut short or damaged, so get it again", name,
                 reason != nullptr ? reason : "bad compressed data");
  }

  /// From libarchive; empty at the end.
  std::span<const char> next_block(const std::string& name) {
    while (!ended) {
      const void* block = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      const int status = archive_read_data_block(reader, &block, &size, &offset);
      ended = status == ARCHIVE_EOF;
      if (!ended && status != ARCHIVE_OK) throw failure(name);
      if (!ended && size > 0) return {static_cast<const char*>(block), size};
    }
    return {};
  }
};

ByteSource::ByteSource(const std::filesystem::path& path, bool decompress)
    : name_(path == "-" ? "standard input" : path.string()), state_(std::make_unique<State>()) {
  constexpr std::size_t kBlockBytes = 1 << 18;
  if (path != "-") state_->descriptor = open_for_reading(path);
  archive* reader = state_->reader;
  if (decompress) {
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_zstd(reader);
  }
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (archive_read_open_fd(reader, state_->descriptor, kBlockBytes) != ARCHIVE_OK) {
    throw state_->failure(name_);
  }
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  state_->ended = status == ARCHIVE_EOF;
  // A read that fails at once looks to libarchive like an empty file, but leaves its reason.
  const bool failed = state_->ended ? archive_errno(reader) != 0 : status != ARCHIVE_OK;
  if (failed) throw state_->failure(name_);
  if (decompress && peek(2) == "\x1f\x8b") {
    state_->gzip_start = std::move(state_->peeked);
    state_->unread = {};
    const auto input = [this, start = std::span<const char>(state_->gzip_start)]() mutable {
      return start.empty() ? state_->next_block(name_) : std::exchange(start, {});
    };
    state_->gunzip.emplace(input, name_);
  }
}

ByteSource::~ByteSource() = default;

std::span<const char> ByteSource::read_some() {
  if (!state_->unread.empty()) return std::exchange(state_->unread, {});
  return state_->gunzip ? state_->gunzip->read_some() : state_->next_block(name_);
}

std::size_t ByteSource::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const auto block = read_some();
    if (block.empty()) break;
    const std::size_t taken = std::min(block.size(), buffer.size() - filled);
    std::copy_n(block.data(), taken, buffer.data() + filled);
    state_->unread = block.subspan(taken);
    filled += taken;
  }
  return filled;
}

std::string_view ByteSource::peek(std::size_t count) {
  std::string ahead;
  while (ahead.size() < count) {
    const auto block = read_some();
    if (block.empty()) break;
    ahead.append(block.data(), block.size());
  }
  state_->peeked = std::move(ahead);
  state_->unread = state_->peeked;
  return std::string_view(state_->peeked).substr(0, count);
}

std::uint64_t ByteSource::stored_bytes_read() const {
  return static_cast<std::uint64_t>(archive_filter_bytes(state_->reader, -1));
}

}  // namespace pds
