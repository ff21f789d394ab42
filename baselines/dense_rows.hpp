#pragma once

#include <cstddef>
#include <span>

#include "base/memory.hpp"

// Small matrix products over rows that lie anywhere in memory, register-blocked and in SIMD.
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
  BigVector<float> values_;
};

/// Rows of DenseRows of one width. A row may appear more than once.
using RowList = std::span<float* const>;
using ConstRowList = std::span<const float* const>;

/// products[i * b.size() + j] = a[i] . b[j], rounded the same whatever the other rows.
void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products);

/// A matrix whose entry (i, j) is values[i * row_step + j * column_step].
struct Coefficients {
  const float* values;
  std::size_t row_step = 0;
  std::size_t column_step = 0;
};

enum class Store { kSet, kAdd };

/// Sets to[i] to, or adds to it, the sum over j of coefficients(i, j) * from[j]. No row is in both
/// lists. The rows `upcoming` are fetched into the cache meanwhile.
void combine_rows(Store store, RowList to, Coefficients coefficients, ConstRowList from,
                  std::size_t width, ConstRowList upcoming = {});

/// Replaces each x by 1 / (1 + exp(-x)).
void apply_sigmoid(std::span<float> values);

}  // namespace pds
