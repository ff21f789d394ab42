#pragma once

#include <cstddef>
#include <cstdint>

#include "base/runtime.hpp"

namespace pds {

/// In bytes; 0 for a pipe.
struct InputSize {
  std::uint64_t stored = 0;
  /// A guess, which allows for compression.
  std::uint64_t text = 0;
};

/// Tells the memory budget what the preparing of a corpus is still to take. How much text a
/// compressed file holds cannot be known beforehand, so that is projected from the first few
/// megabytes.
class MemoryPlan {
 public:
  /// What grows with the input.
  struct Load {
    /// Of the tokens and the sources, which can be spilled.
    std::uint64_t text_bytes = 0;
    std::uint64_t document_bytes = 0;
    /// The distinct words, and their letters.
    std::uint64_t types = 0;
    std::uint64_t type_bytes = 0;
  };

  /// Throws if there is no room to begin.
  MemoryPlan(const Runtime& runtime, const InputSize& size);

  /// For each thread. Fewer only cost time.
  std::size_t cached_words() const { return cached_words_; }

  /// Throws if the load from the first `read` stored bytes shows that the whole will not fit.
  void check(const Load& load, std::uint64_t read) const;

 private:
  /// What comes on top of `load` if the input turns out `growth` times as long.
  std::uint64_t still_to_take(const Load& load, double growth) const;
  void require(std::uint64_t bytes, bool is_projected) const;

  Runtime runtime_;
  InputSize size_;
  std::size_t cached_words_;
};

}  // namespace pds
