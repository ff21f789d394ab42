#pragma once

#include <cstddef>
#include <cstdint>

#include "base/runtime.hpp"

namespace pds {

/// Keeps the preparing of a corpus within Runtime::memory. How much text a compressed file holds
/// cannot be known beforehand, so the need is projected from the first few megabytes.
class MemoryPlan {
 public:
  /// What grows with the input.
  struct Load {
    std::uint64_t text_bytes = 0;
    std::uint64_t types = 0;
  };

  explicit MemoryPlan(const Runtime& runtime);

  /// For each thread. Fewer only cost time.
  std::size_t cached_words() const { return cached_words(limit_); }

  /// Throws if the load from `read` of the input's `total` bytes shows that the whole will not fit.
  /// A `total` of 0 is unknown.
  void check(Load load, std::uint64_t read, std::uint64_t total) const;

 private:
  std::size_t cached_words(std::uint64_t limit) const;
  std::uint64_t cache_bytes(std::uint64_t limit) const;

  std::uint64_t limit_;
  std::uint64_t threads_;
  std::uint64_t fixed_bytes_ = 0;
};

}  // namespace pds
