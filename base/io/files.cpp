#include "base/io/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/io/access.hpp"
#include "base/regions.hpp"

namespace pds {
namespace {

constexpr const char* kOpenFiles = "/proc/self/fd";

/// Removes the files `prefix`HEX.tmp that no living process has locked.
void remove_abandoned(const std::filesystem::path& folder, const std::string& prefix) {
  std::error_code ignored;
  for (const auto& item : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = item.path().filename().string();
    if (!name.starts_with(prefix) || !name.ends_with(".tmp") ||
        name.find_first_not_of("0123456789abcdef", prefix.size()) != name.size() - 4) {
      continue;
    }
    const Descriptor file(open(item.path().c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) unlink(item.path().c_str());
  }
}

}  // namespace

Descriptor open_for_reading(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw Error("{}: this is a folder; name a file", path.string());
  }
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file)
    throw Error("{}: cannot open: {}; check the path", path.string(), std::strerror(errno));
  return file;
}

std::filesystem::path path_of(const Descriptor& file) {
  return fmt::format("{}/{}", kOpenFiles, file.get());
}

void refuse_dangling_link(const std::filesystem::path& output) {
  std::error_code ignored;
  const auto link = output.has_filename() ? output : output.parent_path();
  if (!std::filesystem::is_symlink(link, ignored) || std::filesystem::exists(link, ignored)) return;
  throw Error("{}: this is a link to {}, which does not exist; name that place, or remove the link",
              link.string(), std::filesystem::read_symlink(link).string());
}

AtomicFile::AtomicFile(std::filesystem::path path, const std::filesystem::path& predecessor)
    : path_(std::move(path)) {
  if (path_.parent_path() == kOpenFiles) {
    if ((file_ = std::fopen(path_.c_str(), "abe")) == nullptr) fail();
    return;
  }
  std::error_code ignored;  // Opening the file gives the reason.
  predecessor_ = std::filesystem::exists(path_, ignored) ? path_ : predecessor;
  const mode_t mode = std::filesystem::exists(predecessor_, ignored) ? 0600 : 0666;
  std::filesystem::create_directories(path_.parent_path(), ignored);
  const std::string prefix = fmt::format(".{}.", path_.filename().string());
  remove_abandoned(path_.parent_path() / ".", prefix);
  for (std::random_device random; file_ == nullptr;) {
    temporary_ =
        path_.parent_path() / fmt::format("{}{:08x}{:08x}.tmp", prefix, random(), random());
    const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) fail();
    // The name is ours alone. The lock only tells others that the file is not abandoned, and where
    // there are no locks, nobody removes it. Another writer may have done so just before the lock.
    struct stat status {};
    if (flock(descriptor, LOCK_EX) == 0 && fstat(descriptor, &status) == 0 &&
        status.st_nlink == 0) {
      close(descriptor);
    } else if ((file_ = fdopen(descriptor, "wb")) == nullptr) {
      fail();
    }
  }
}

AtomicFile::~AtomicFile() {
  if (file_ == nullptr) return;
  unlink(temporary_.c_str());
  std::fclose(file_);
}

// The disk is set to work after each step, so that `commit` has little to wait for.
void AtomicFile::write(std::span<const std::byte> bytes) {
  constexpr std::uint64_t kStep = std::uint64_t{16} << 20;
  while (!bytes.empty()) {
    const std::size_t some = std::min<std::uint64_t>(bytes.size(), kStep - size_ % kStep);
    if (std::fwrite(bytes.data(), 1, some, file_) != some) fail();
    bytes = bytes.subspan(some);
    size_ += some;
    if (size_ % kStep == 0) sync_file_range(fileno(file_), 0, 0, SYNC_FILE_RANGE_WRITE);
  }
}

void AtomicFile::commit() {
  if (std::fflush(file_) != 0) fail();
  if (!temporary_.empty()) {
    if (fsync(fileno(file_)) != 0) fail();
    copy_access(predecessor_, temporary_);
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  }
  std::fclose(std::exchange(file_, nullptr));
}

void AtomicFile::fail() const {
  const int cause = errno;
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw Error("{}: cannot write: {}; {}", path_.string(), std::strerror(cause),
              full ? "free some space or write to another disk" : "choose another place");
}

void write_file(const std::filesystem::path& path, std::string_view text,
                const std::filesystem::path& predecessor) {
  AtomicFile file(path, predecessor);
  file.write(text);
  file.commit();
}

void stream_mapped(std::span<const std::byte> mapped,
                   const std::function<void(std::span<const std::byte>)>& take) {
  while (!mapped.empty()) {
    const auto piece = mapped.first(std::min<std::size_t>(mapped.size(), 2 << 20));
    take(piece);
    release_mapped(piece);
    mind_budget();
    mapped = mapped.subspan(piece.size());
  }
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    throw Error("{}: this is a pipe or a device; save it as a file first", path.string());
  }
  const Descriptor file = open_for_reading(path);
  const auto size = static_cast<std::size_t>(lseek(file.get(), 0, SEEK_END));
  void* start = size == 0 ? nullptr : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) throw Error("{}: cannot map: {}", path.string(), std::strerror(errno));
  bytes_ = {static_cast<const std::byte*>(start), size};
  if (size > 0) list_region({static_cast<std::byte*>(start), size});
}

MappedFile::~MappedFile() {
  if (bytes_.empty()) return;
  unlist_region(bytes_.data());
  munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

}  // namespace pds
