#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "corpus/corpus.hpp"

namespace pds {

/// Throws, with the amount needed, unless `bytes` fit in `runtime.memory` beside the corpus.
inline void require_memory(std::string_view method, std::uint64_t bytes, const Corpus& corpus,
                           const Runtime& runtime) {
  const std::uint64_t needed = corpus.tokens().size_bytes() + bytes;
  if (runtime.memory == 0 || needed <= runtime.memory) return;
  throw Error(
      "{} needs about {} of memory here, and --memory allows {}; give --memory {}M, or use a "
      "higher min_count",
      method, format_bytes(needed), format_bytes(runtime.memory), (needed >> 20) + 1);
}

}  // namespace pds
