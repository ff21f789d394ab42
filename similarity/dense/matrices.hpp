#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "similarity/dense/dense_rows.hpp"

// Whole matrices, by the kernels of row_products.hpp. A result is rounded the same whatever the
// other rows.
namespace pds {

/// products[i * b.size() + j] = a[i] . b[j]
void dot_products(ConstRowList a, const DenseRows& b, std::span<float> products);
std::vector<float> dot_products(const DenseRows& a, const DenseRows& b);

/// A square matrix of each row's dot products with the rows before it, and zeros in the other
/// places.
std::vector<float> products_with_earlier(const DenseRows& rows);

/// For each label below `count`, the mean of the rows that have it, or zeros.
DenseRows means_by_label(const DenseRows& rows, std::span<const std::size_t> labels,
                         std::size_t count);

}  // namespace pds
