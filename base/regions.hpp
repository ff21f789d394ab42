#pragma once

#include <cstddef>
#include <optional>
#include <span>

// The process's large ranges of memory, so that pages which a file also holds can be handed back.
// All calls are safe from several threads at once.
namespace pds {

struct Region {
  std::span<std::byte> bytes;
  /// Whether a file lies behind it: a stored one, or a scratch file.
  bool is_mapped;
};

/// Adds a region, or replaces the one that starts at the same place.
void list_region(const Region& region);
/// Call before the region is unmapped.
void unlist_region(const void* start);
std::optional<Region> region_of(const void* address);

/// If a file lies behind these bytes, hands back their pages, so that the process no longer counts
/// as holding them. They keep their values, and a page comes back when it is next used.
void release_mapped(std::span<const std::byte> bytes);
/// The same for every region that has a file.
void release_all_mapped();

}  // namespace pds
