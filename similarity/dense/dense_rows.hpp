#pragma once

#include <cstddef>
#include <span>

#include "base/memory.hpp"

namespace pds {

/// Rows of floats, all 0 at first, each aligned and padded with zeros to `width()`.
class DenseRows {
 public:
  static constexpr std::size_t kPadding = 32;
  static constexpr std::size_t padded(std::size_t dimensions) {
    return (dimensions + kPadding - 1) / kPadding * kPadding;
  }

  DenseRows(std::size_t rows, std::size_t dimensions)
      : width_(padded(dimensions)), values_(rows * width_, 0.0F) {}

  std::size_t width() const { return width_; }
  float* operator[](std::size_t row) { return values_.data() + row * width_; }
  const float* operator[](std::size_t row) const { return values_.data() + row * width_; }

 private:
  std::size_t width_;
  WorkVector<float> values_;
};

/// Rows of DenseRows of one width. A row may appear more than once.
using RowList = std::span<float* const>;
using ConstRowList = std::span<const float* const>;

}  // namespace pds
