#include "base/regions.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

namespace pds {
namespace {

/// The lock is held while pages are handed back. Otherwise their region could be unmapped meanwhile
/// and its place be given to ordinary memory, which the same call would wipe.
struct RegionList {
  std::mutex mutex;
  std::map<const void*, std::span<std::byte>, std::greater<>> by_start;
};

/// Never destroyed, since static objects may free their arrays after it would be.
RegionList& region_list() {
  static auto* const kList = new RegionList;
  return *kList;
}

}  // namespace

void list_region(std::span<std::byte> region) {
  const std::scoped_lock lock(region_list().mutex);
  region_list().by_start[region.data()] = region;
}

bool unlist_region(const void* start) {
  const std::scoped_lock lock(region_list().mutex);
  return region_list().by_start.erase(start) > 0;
}

std::uint64_t mapped_bytes() {
  const std::scoped_lock lock(region_list().mutex);
  std::uint64_t bytes = 0;
  for (const auto& [start, region] : region_list().by_start) bytes += region.size();
  return bytes;
}

void release_mapped(std::span<const std::byte> bytes) {
  const std::scoped_lock lock(region_list().mutex);
  const auto found = region_list().by_start.lower_bound(bytes.data());
  if (found == region_list().by_start.end()) return;
  const std::span<std::byte> region = found->second;
  if (!std::less<>()(bytes.data(), region.data() + region.size())) return;
  const std::size_t begin = bytes.data() - region.data();
  const std::size_t end = std::min(begin + bytes.size(), region.size());
  const std::size_t first = begin - begin % getpagesize();
  madvise(region.data() + first, end - first, MADV_DONTNEED);
}

void release_all_mapped() {
  const std::scoped_lock lock(region_list().mutex);
  for (const auto& [start, region] : region_list().by_start)
    madvise(region.data(), region.size(), MADV_DONTNEED);
}

}  // namespace pds
