#include "base/io/byte_source.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/io/decompress.hpp"
#include "base/io/files.hpp"

namespace pds {

ByteStream stream_of(std::string_view bytes) {
  return [rest = std::span<const char>(bytes)]() mutable { return std::exchange(rest, {}); };
}

Error damaged_input(std::string_view name, const char* reason) {
  return Error("{}: cannot read: {}; the file may be cut short or damaged, so get it again", name,
               reason != nullptr ? reason : "it ends too soon");
}

Error too_large(std::string_view name, std::size_t limit, std::string_view what) {
  return Error("{}: larger than the limit of {} MB for {}; split it", name, limit >> 20, what);
}

class ByteSource::File {
 public:
  explicit File(const std::filesystem::path& path)
      : descriptor_(path == "-" ? Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                                : open_for_reading(path)) {
    struct stat status {};
    regular_ = path != "-" && fstat(descriptor_.get(), &status) == 0 && S_ISREG(status.st_mode);
    // A small file gets a small buffer, since a corpus may have a million of them.
    if (regular_) block_bytes_ = std::clamp<std::size_t>(status.st_size, 4096, block_bytes_);
    block_ = std::make_unique_for_overwrite<char[]>(block_bytes_);
  }

  std::span<const char> read_block(const std::string& name) {
    for (;;) {
      const ssize_t size = ::read(descriptor_.get(), block_.get(), block_bytes_);
      if (size < 0 && errno == EINTR) continue;
      if (size < 0) throw Error("{}: cannot read: {}", name, std::strerror(errno));
      bytes_read_ += size;
      return {block_.get(), static_cast<std::size_t>(size)};
    }
  }

  std::uint64_t bytes_read() const { return bytes_read_; }
  int seekable_descriptor() const { return regular_ ? descriptor_.get() : -1; }

 private:
  Descriptor descriptor_;
  bool regular_ = false;
  std::size_t block_bytes_ = 1 << 18;
  std::unique_ptr<char[]> block_;
  std::uint64_t bytes_read_ = 0;
};

/// A stream whose next bytes can be looked at, and which is not asked again once it has ended.
class ByteSource::Layer {
 public:
  explicit Layer(ByteStream stream) : stream_(std::move(stream)) {}

  std::span<const char> read_some() {
    return unread_.empty() ? next_block() : std::exchange(unread_, {});
  }

  /// `bytes` are the end of what `read_some` gave last.
  void put_back(std::span<const char> bytes) { unread_ = bytes; }

  std::string_view peek(std::size_t count) {
    if (unread_.empty()) unread_ = next_block();
    if (unread_.size() < count && !ended_) {
      std::string ahead(unread_.begin(), unread_.end());
      while (ahead.size() < count && !ended_) {
        const auto block = next_block();
        ahead.append(block.begin(), block.end());
      }
      peeked_ = std::move(ahead);
      unread_ = peeked_;
    }
    return {unread_.data(), std::min(count, unread_.size())};
  }

 private:
  std::span<const char> next_block() {
    const auto block = ended_ ? std::span<const char>() : stream_();
    ended_ = block.empty();
    return block;
  }

  ByteStream stream_;
  std::span<const char> unread_;
  std::string peeked_;
  bool ended_ = false;
};

ByteSource::ByteSource(const std::filesystem::path& path, bool decompress)
    : name_(path == "-" ? "standard input" : path.string()), file_(std::make_unique<File>(path)) {
  layers_.push_back(std::make_unique<Layer>([this] { return file_->read_block(name_); }));
  if (decompress) add_decompressors();
}

ByteSource::ByteSource(std::string name, ByteStream stream) : name_(std::move(name)) {
  layers_.push_back(std::make_unique<Layer>(std::move(stream)));
  add_decompressors();
}

ByteSource::~ByteSource() = default;

void ByteSource::add_decompressors() {
  constexpr std::size_t kMostCompressions = 2;
  for (;;) {
    Layer* stored = layers_.back().get();
    const Decompressor decompress = decompressor_for(stored->peek(kCompressionMagicBytes));
    if (decompress == nullptr) return;
    if (layers_.size() > kMostCompressions) {
      throw Error("{}: compressed more often than the limit of {} times; decompress it first",
                  name_, kMostCompressions);
    }
    layers_.push_back(
        std::make_unique<Layer>(decompress([stored] { return stored->read_some(); }, name_)));
  }
}

std::span<const char> ByteSource::read_some() {
  const auto block = layers_.back()->read_some();
  if (watcher_) watcher_(block.size());
  return block;
}

std::size_t ByteSource::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const auto block = layers_.back()->read_some();
    if (block.empty()) break;
    const std::size_t taken = std::min(block.size(), buffer.size() - filled);
    std::copy_n(block.data(), taken, buffer.data() + filled);
    layers_.back()->put_back(block.subspan(taken));
    filled += taken;
  }
  if (watcher_) watcher_(filled);
  return filled;
}

std::string ByteSource::read_all(std::size_t limit, std::string_view what) {
  std::string bytes;
  for (auto block = read_some(); !block.empty(); block = read_some()) {
    if (bytes.size() + block.size() > limit) throw too_large(name_, limit, what);
    bytes.append(block.data(), block.size());
  }
  return bytes;
}

std::string_view ByteSource::peek(std::size_t count) {
  return layers_.back()->peek(count);
}

std::uint64_t ByteSource::stored_bytes_read() const {
  if (!file_) return 0;
  // Whoever was given the descriptor may have moved on in the file.
  const off_t place = seekable_descriptor() < 0 ? 0 : lseek(seekable_descriptor(), 0, SEEK_CUR);
  return std::max<std::uint64_t>(file_->bytes_read(), std::max<off_t>(place, 0));
}

int ByteSource::seekable_descriptor() const {
  return file_ && layers_.size() == 1 ? file_->seekable_descriptor() : -1;
}

}  // namespace pds
