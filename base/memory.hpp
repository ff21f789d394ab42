#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace pds {

/// A block of this size is mapped on its own, and counts for base/budget.hpp.
inline constexpr std::size_t kLeastBigBlock = std::size_t{2} << 20;

/// 64-byte aligned. Large blocks lie on huge pages and go back to the system when freed. Under a
/// memory budget, one lies in a scratch file if it `may_spill`, or else may be refused.
void* allocate_big(std::size_t bytes, bool may_spill);
void free_big(void* block, std::size_t bytes) noexcept;

template <class T, class MaySpill>
struct BigAllocator {
  using value_type = T;
  BigAllocator() = default;
  template <class U>
  explicit BigAllocator(const BigAllocator<U, MaySpill>& /*other*/) {}
  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_big(count * sizeof(T), MaySpill::value));
  }
  void deallocate(T* block, std::size_t count) noexcept { free_big(block, count * sizeof(T)); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const BigAllocator&) const = default;
};

/// A vector for corpus-sized arrays, which lies in a scratch file if memory is short.
/// `BigVector<int>(n)` and `resize(n)` leave the new elements uninitialised; pass a value to have
/// them set.
template <class T>
using BigVector = std::vector<T, BigAllocator<T, std::true_type>>;

/// The same for working space that is written over and over, which a file would slow down. It
/// always lies in memory.
template <class T>
using WorkVector = std::vector<T, BigAllocator<T, std::false_type>>;

/// The bytes that the process holds now, and the most since the start or the last reset.
std::uint64_t resident_memory();
std::uint64_t peak_memory();
void reset_peak_memory();
/// Much quicker than `resident_memory`, but it also counts what malloc keeps for reuse.
std::uint64_t touched_memory();

/// "1.5 GB" and the like, in powers of 1024.
std::string format_bytes(std::uint64_t bytes);
/// The bytes of a size such as "16G", "1.5 GB" or "500m". Anything else throws a UsageError.
std::uint64_t parse_bytes(std::string_view size);

}  // namespace pds
