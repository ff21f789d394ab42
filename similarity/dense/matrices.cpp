#include "similarity/dense/matrices.hpp"

#include <algorithm>

#include "similarity/dense/row_products.hpp"

namespace pds {

void dot_products(ConstRowList a, const DenseRows& b, std::span<float> products) {
  // So many rows of b stay in the cache while all of a meets them.
  constexpr std::size_t kBlock = 12 * kTileRows;
  if (a.empty()) return;
  const std::vector<const float*> rows = b.list();
  Prefetcher none;
  for (std::size_t first = 0; first < b.size(); first += kBlock) {
    dot_products(a, std::span(rows).subspan(first, std::min(kBlock, b.size() - first)), b.width(),
                 &products[first], b.size(), none);
  }
}

std::vector<float> dot_products(const DenseRows& a, const DenseRows& b) {
  std::vector<float> products(a.size() * b.size());
  dot_products(a.list(), b, products);
  return products;
}

std::vector<float> products_with_earlier(const DenseRows& rows) {
  const std::size_t size = rows.size();
  const std::vector<const float*> all = rows.list();
  std::vector<float> products(size * size);
  Prefetcher none;
  for (std::size_t first = 0; first < size; first += kTileRows) {
    const auto up_to_tile = std::span(all).first(std::min(first + kTileRows, size));
    dot_products(up_to_tile.subspan(first), up_to_tile, rows.width(), &products[first * size], size,
                 none);
    for (std::size_t row = first; row < up_to_tile.size(); ++row)
      std::fill_n(&products[row * size + row], up_to_tile.size() - row, 0.0F);
  }
  return products;
}

DenseRows means_by_label(const DenseRows& rows, std::span<const std::size_t> labels,
                         std::size_t count) {
  std::vector<std::vector<const float*>> members(count);
  for (std::size_t row = 0; row < rows.size(); ++row) members[labels[row]].push_back(rows[row]);
  DenseRows means(count, rows.width());
  Prefetcher none;
  for (std::size_t label = 0; label < count; ++label) {
    if (members[label].empty()) continue;
    float* const mean = means[label];
    const float weight = 1 / static_cast<float>(members[label].size());
    store_sums(Store::kSet, DenseSums{{&mean, 1}, members[label], &weight, 0, 0}, {0, rows.width()},
               none);
  }
  return means;
}

}  // namespace pds
