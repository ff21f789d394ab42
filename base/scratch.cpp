#include "base/scratch.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "base/regions.hpp"

namespace pds {
namespace {

/// /tmp is often in memory, and /var/tmp on a disk.
std::string scratch_folder(const std::string& given) {
  if (!given.empty()) return given;
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/var/tmp";
}

[[noreturn]] void fail_scratch(const std::string& folder, const std::string& cause) {
  throw OverBudget("{}: cannot keep scratch files here: {}; name another folder with --scratch",
                   scratch_folder(folder), cause);
}

}  // namespace

void require_free_space(const std::string& folder, std::string_view work, std::uint64_t bytes) {
  std::error_code error;
  const std::uint64_t free = std::filesystem::space(scratch_folder(folder), error).available;
  if (error) fail_scratch(folder, error.message());
  if (bytes <= free) return;
  throw OverBudget(
      "{}: {} needs about {} for scratch files, and {} is free; name another folder with --scratch",
      scratch_folder(folder), work, format_bytes(bytes), format_bytes(free));
}

Descriptor open_scratch_file(const std::string& folder) {
  std::string name = scratch_folder(folder) + "/pds-scratch-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file) fail_scratch(folder, std::strerror(errno));
  unlink(name.c_str());
  return file;
}

void* map_scratch_file(const std::string& folder, std::size_t bytes) {
  require_free_space(folder, "this step", bytes);
  const Descriptor file = open_scratch_file(folder);
  // The blocks are taken at once: a mapped page that found none would kill the process.
  int cause = posix_fallocate(file.get(), 0, static_cast<off_t>(bytes));
  void* const start = cause == 0
                          ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0)
                          : nullptr;
  if (start == MAP_FAILED) cause = errno;
  if (cause != 0) fail_scratch(folder, std::strerror(cause));
  list_region({static_cast<std::byte*>(start), bytes});
  return start;
}

}  // namespace pds
