#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The ranges of memory that have a file behind them, a stored one or a scratch file, so that their
// pages can be handed back. All calls are safe from several threads at once.
namespace pds {

void list_region(std::span<std::byte> region);
/// Call before it is unmapped. Returns whether it was listed.
bool unlist_region(const void* start);
/// The size of all regions.
std::uint64_t mapped_bytes();

/// If these bytes are in a region, hands back their pages, so that the process no longer counts as
/// holding them. They keep their values, and a page comes back when it is next used.
void release_mapped(std::span<const std::byte> bytes);
void release_all_mapped();

}  // namespace pds
