#include "base/scratch.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>

#include "base/error.hpp"
#include "base/regions.hpp"

namespace pds {
namespace {

/// /tmp is often in memory, and /var/tmp on a disk.
std::filesystem::path scratch_folder(const Runtime& runtime) {
  if (!runtime.scratch.empty()) return runtime.scratch;
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/var/tmp";
}

[[noreturn]] void fail_scratch(const Runtime& runtime, const std::string& cause) {
  throw OverBudget("{}: cannot keep scratch files here: {}; name another folder with --scratch",
                   scratch_folder(runtime).string(), cause);
}

class ScratchFile {
 public:
  /// Takes its blocks at once: a mapped page that found none would kill the process.
  ScratchFile(std::size_t size, const Runtime& runtime) : runtime_(runtime) {
    require_scratch(runtime, "this step", size);
    std::string name = scratch_folder(runtime) / "pds-scratch-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail_scratch(runtime, std::strerror(errno));
    unlink(name.c_str());
    if (const int cause = posix_fallocate(descriptor_, 0, static_cast<off_t>(size)); cause != 0) {
      close(descriptor_);
      fail_scratch(runtime, std::strerror(cause));
    }
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { close(descriptor_); }

  void write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) fail_scratch(runtime_, std::strerror(errno));
      bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
  }
  void map_over(std::span<std::byte> bytes) const {
    if (mmap(bytes.data(), bytes.size(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
             descriptor_, 0) == MAP_FAILED) {
      fail_scratch(runtime_, std::strerror(errno));
    }
    list_region({bytes, true});
  }

 private:
  const Runtime& runtime_;
  int descriptor_;
};

}  // namespace

void require_scratch(const Runtime& runtime, std::string_view work, std::uint64_t bytes) {
  std::error_code error;
  const std::uint64_t free = std::filesystem::space(scratch_folder(runtime), error).available;
  if (error) fail_scratch(runtime, error.message());
  if (bytes <= free) return;
  throw OverBudget(
      "{}: {} needs about {} for scratch files, and {} is free; name another folder with "
      "--scratch, or raise --memory",
      scratch_folder(runtime).string(), work, format_bytes(bytes), format_bytes(free));
}

// What is held lowers the spare memory, so many arrays of a middling size cannot use it all up.
bool is_too_large_to_hold(std::uint64_t bytes, const Runtime& runtime) {
  constexpr std::uint64_t kShareOfSpare = 16;
  return runtime.memory != 0 && bytes >= kLeastBigBlock &&
         bytes > spare_memory(runtime) / kShareOfSpare;
}

void move_to_scratch(const void* values, std::size_t kept, const Runtime& runtime) {
  const std::optional<Region> region = region_of(values);
  if (!region || region->is_mapped) return;
  std::optional<ScratchFile> file;
  try {
    file.emplace(region->bytes.size(), runtime);
  } catch (const OverBudget&) {
    // Arrays are spilled long before they must be, and a container may have no folder for them.
    if (region->bytes.size() - kept < spare_memory(runtime) / 2) return;
    throw;
  }
  file->write(region->bytes.first(kept));
  file->map_over(region->bytes);
}

std::uint64_t mapped_size(std::span<const std::byte> bytes) {
  const std::optional<Region> region = region_of(bytes.data());
  return region && region->is_mapped ? bytes.size() : 0;
}

}  // namespace pds
