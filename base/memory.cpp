#include "base/memory.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cmath>
#include <fstream>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/huge_pages.hpp"
#include "base/regions.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::align_val_t kCacheLine{64};

/// Of the large blocks that have no file.
std::atomic<std::uint64_t> big_bytes_in_memory = 0;

std::uint64_t process_status_bytes(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stoull(line.substr(field.size())) * 1024;
  }
  return 0;
}

}  // namespace

// A large block is mapped on its own, so that freeing it lowers the resident size, which the memory
// budget measures.
void* allocate_big(std::size_t bytes, bool may_spill) {
  if (bytes < kLeastBigBlock) return ::operator new(bytes, kCacheLine);
  if (void* spilled = place_array(bytes, may_spill, big_bytes_in_memory)) return spilled;
  void* block = map_huge_pages(bytes);
  big_bytes_in_memory += bytes;
  return block;
}

void free_big(void* block, std::size_t bytes) noexcept {
  if (bytes < kLeastBigBlock) {
    ::operator delete(block, kCacheLine);
  } else if (unlist_region(block)) {
    munmap(block, bytes);
  } else {
    big_bytes_in_memory -= bytes;
    unmap_huge_pages(block, bytes);
  }
}

// malloc keeps freed memory for reuse. Unless it is handed back first, it counts as held.
std::uint64_t resident_memory() {
  drop_spare_pages();
  malloc_trim(0);
  return touched_memory();
}

std::uint64_t touched_memory() {
  std::uint64_t all_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * getpagesize();
}

std::uint64_t peak_memory() {
  return process_status_bytes("VmHWM:");
}

// proc(5): writing 5 sets the peak to the present resident size.
void reset_peak_memory() {
  check_peak();
  drop_spare_pages();
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits = {"B", "KB", "MB", "GB", "TB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
  return fmt::format("{:.{}f} {}", amount, unit > 0 && amount < 100 ? 1 : 0, kUnits[unit]);
}

std::uint64_t parse_bytes(std::string_view size) {
  const std::size_t digits = std::min(size.find_first_not_of("0123456789."), size.size());
  const double amount = parse_number<double>(size.substr(0, digits)).value_or(0);
  const std::string unit = to_lower(trim(size.substr(digits)));
  double bytes = amount;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    const bool named = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (named && bytes >= 1 && bytes < 0x1p63) return std::llround(bytes);
  }
  throw UsageError("'{}' is not an amount of memory; write it as 16G or 500M", size);
}

}  // namespace pds
