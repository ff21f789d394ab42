#include "base/huge_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <mutex>
#include <new>

namespace pds {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// It has no destructor, so static objects may still free their arrays.
struct SparePages {
  std::mutex mutex;
  int users = 0;
  std::size_t count = 0;
  std::array<void*, 512> pages{};
};
constinit SparePages spare_pages;

std::byte* map_aligned(std::size_t bytes) {
  const std::size_t size = bytes + -bytes % getpagesize();
  void* mapped =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % kHugePage;
  std::byte* block = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(block + size, kHugePage - before);
  return block;
}

}  // namespace

// Huge pages spare random access many misses of the TLB. They are only advice: where the system
// declines, ordinary pages serve. A spare page is moved on its own, since mremap(2) takes no range
// that was put together from several mappings.
void* map_huge_pages(std::size_t bytes) {
  std::byte* block = map_aligned(bytes);
  madvise(block, bytes, MADV_HUGEPAGE);
  const std::scoped_lock lock(spare_pages.mutex);
  for (std::size_t at = 0; at + kHugePage <= bytes && spare_pages.count > 0; at += kHugePage) {
    if (mremap(spare_pages.pages[spare_pages.count - 1], kHugePage, kHugePage,
               MREMAP_MAYMOVE | MREMAP_FIXED, block + at) == MAP_FAILED) {
      munmap(block, bytes);
      throw std::bad_alloc();
    }
    --spare_pages.count;
  }
  return block;
}

void unmap_huge_pages(void* block, std::size_t bytes) noexcept {
  auto* rest = static_cast<std::byte*>(block);
  {
    const std::scoped_lock lock(spare_pages.mutex);
    while (spare_pages.users > 0 && bytes >= kHugePage &&
           spare_pages.count < spare_pages.pages.size()) {
      spare_pages.pages[spare_pages.count++] = rest;
      rest += kHugePage;
      bytes -= kHugePage;
    }
  }
  if (bytes > 0) munmap(rest, bytes);
}

PageReuse::PageReuse() {
  const std::scoped_lock lock(spare_pages.mutex);
  ++spare_pages.users;
}

PageReuse::~PageReuse() {
  {
    const std::scoped_lock lock(spare_pages.mutex);
    --spare_pages.users;
  }
  drop_spare_pages();
}

void drop_spare_pages() noexcept {
  const std::scoped_lock lock(spare_pages.mutex);
  while (spare_pages.count > 0) munmap(spare_pages.pages[--spare_pages.count], kHugePage);
}

}  // namespace pds
