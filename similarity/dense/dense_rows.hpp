#pragma once

#include <cstddef>
#include <span>
#include <vector>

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
      : size_(rows), width_(padded(dimensions)), values_(rows * width_, 0.0F) {}

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  float* operator[](std::size_t row) { return values_.data() + row * width_; }
  const float* operator[](std::size_t row) const { return values_.data() + row * width_; }
  std::span<float> row(std::size_t row) { return {(*this)[row], width_}; }
  std::span<const float> row(std::size_t row) const { return {(*this)[row], width_}; }
  std::vector<const float*> list() const {
    std::vector<const float*> rows(size_);
    for (std::size_t row = 0; row < size_; ++row) rows[row] = (*this)[row];
    return rows;
  }

 private:
  std::size_t size_;
  std::size_t width_;
  WorkVector<float> values_;
};

/// Rows of DenseRows of one width. A row may appear more than once.
using RowList = std::span<float* const>;
using ConstRowList = std::span<const float* const>;

}  // namespace pds
