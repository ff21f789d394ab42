#include "base/regions.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>

namespace pds {
namespace {

/// The lock is held while pages are handed back. Otherwise their region could be unmapped meanwhile
/// and its place be given to ordinary memory, which the same call would wipe.
struct RegionList {
  std::mutex mutex;
  std::map<const void*, Region, std::greater<>> by_start;

  const Region* find(const void* address) const {
    const auto found = by_start.lower_bound(address);
    const bool holds = found != by_start.end() &&
                       std::less<>()(address, std::to_address(found->second.bytes.end()));
    return holds ? &found->second : nullptr;
  }
};

/// Never destroyed, since static objects may free their arrays after it would be.
RegionList& region_list() {
  static auto* const kList = new RegionList;
  return *kList;
}

}  // namespace

void list_region(const Region& region) {
  const std::scoped_lock lock(region_list().mutex);
  region_list().by_start[region.bytes.data()] = region;
}

void unlist_region(const void* start) {
  const std::scoped_lock lock(region_list().mutex);
  region_list().by_start.erase(start);
}

std::optional<Region> region_of(const void* address) {
  const std::scoped_lock lock(region_list().mutex);
  const Region* region = region_list().find(address);
  return region != nullptr ? std::optional(*region) : std::nullopt;
}

void release_mapped(std::span<const std::byte> bytes) {
  const std::scoped_lock lock(region_list().mutex);
  const Region* region = region_list().find(bytes.data());
  if (region == nullptr || !region->is_mapped) return;
  const std::size_t begin = bytes.data() - region->bytes.data();
  const std::size_t end = std::min(begin + bytes.size(), region->bytes.size());
  const std::size_t first = begin - begin % getpagesize();
  madvise(region->bytes.data() + first, end - first, MADV_DONTNEED);
}

void release_all_mapped() {
  const std::scoped_lock lock(region_list().mutex);
  for (const auto& [start, region] : region_list().by_start) {
    if (region.is_mapped) madvise(region.bytes.data(), region.bytes.size(), MADV_DONTNEED);
  }
}

}  // namespace pds
