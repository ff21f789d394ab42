#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/memory.hpp"

namespace pds {

struct SparseEntry {
  std::uint32_t index;
  float value;
};

using SparseRow = std::span<const SparseEntry>;

/// A sparse matrix, a row after another.
class SparseRows {
 public:
  /// The transpose of `rows`, whose indices are below `columns`. Its rows rise by index.
  static SparseRows transpose(std::span<const SparseRow> rows, std::size_t columns, int threads);

  void add_row(SparseRow row);

  std::size_t size() const { return starts_.size() - 1; }
  SparseRow operator[](std::size_t row) const {
    return {entries_.data() + starts_[row], entries_.data() + starts_[row + 1]};
  }

 private:
  std::vector<std::uint64_t> starts_ = {0};
  BigVector<SparseEntry> entries_;
};

}  // namespace pds
