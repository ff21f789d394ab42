#pragma once

#include <cstddef>

// Where large arrays in memory come from. Algorithms take theirs through base/memory.hpp.
namespace pds {

/// Memory that starts on a huge page, and may hold anything. Throws std::bad_alloc.
void* map_huge_pages(std::size_t bytes);
void unmap_huge_pages(void* block, std::size_t bytes) noexcept;

/// While one lives, freed pages serve the next arrays, so that the system need not clear new ones.
class PageReuse {
 public:
  PageReuse();
  PageReuse(const PageReuse&) = delete;
  PageReuse& operator=(const PageReuse&) = delete;
  ~PageReuse();
};

/// Hands back the pages that wait to be used again.
void drop_spare_pages() noexcept;

}  // namespace pds
