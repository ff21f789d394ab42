#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "lm/kernel/filler_lists.hpp"

namespace pds {

/// Adds up products of rows of factors by Horner's rule: what shares a row is summed first, and
/// multiplied by it once. An open bracket's value is `scale + excess[column]`, so a row costs only
/// its own columns.
class NestedSums {
 public:
  explicit NestedSums(std::size_t columns) : excess_(columns) {}

  void clear() {
    std::ranges::fill(excess_, 0.0);
    brackets_.assign(1, {});
  }

  /// Opens a bracket that will be multiplied by `row`. What its columns hold is set aside.
  void open(const FactorRow& row) {
    const std::size_t start = brackets_.back().saved_end;
    // Whole cache lines, which keeps the saved heads aligned.
    brackets_.push_back({row, 0, start + (row.size() + 7) / 8 * 8});
    if (brackets_.back().saved_end > saved_.size()) saved_.resize(2 * brackets_.back().saved_end);
    double* saved = saved_.data() + start;
    double* excess = excess_.data();
    if (!row.head.empty()) dense_take(excess, saved, row.head.size());
    saved += row.head.size();
#pragma GCC unroll 4
    for (const SparseFactor entry : row.tail) *saved++ = std::exchange(excess[entry.column], 0);
  }

  /// Adds `scale` times the product of the rows to the open bracket. All their heads take one pass.
  /// So does the tail of the widest, which overlaps no head; the other tails become brackets.
  void add_product(std::span<const FactorRow> rows, double scale) {
    const auto widest =
        std::ranges::max_element(rows, {}, [](const FactorRow& row) { return row.head.size(); });
    const std::size_t depth = brackets_.size();
    heads_.clear();
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (!row->head.empty()) heads_.push_back(row->head);
      if (row != widest && !row->tail.empty()) open({{}, row->tail});
    }
    double* excess = excess_.data();
    if (!heads_.empty()) dense_add_excess(excess, scale, heads_);
    if (!rows.empty()) {
#pragma GCC unroll 4
      for (const SparseFactor entry : widest->tail)
        excess[entry.column] += entry.factor * scale - scale;
    }
    brackets_.back().scale += scale;
    while (brackets_.size() > depth) close();
  }

  void close() {
    const auto [row, scale, saved_end] = brackets_.back();
    brackets_.pop_back();
    brackets_.back().scale += scale;
    const double* saved = saved_.data() + brackets_.back().saved_end;
    double* excess = excess_.data();
    if (!row.head.empty()) dense_fold(excess, scale, row.head.data(), saved, row.head.size());
    saved += row.head.size();
#pragma GCC unroll 4
    for (const SparseFactor entry : row.tail)
      excess[entry.column] = ((excess[entry.column] + scale) * entry.factor - scale) + *saved++;
  }

  /// Once all brackets are closed.
  double operator[](std::size_t column) const {
    return brackets_[0].scale + excess_[column];
  }

 private:
  struct Bracket {
    FactorRow row;
    double scale = 0;
    std::size_t saved_end = 0;
  };

  WorkVector<double> excess_;
  WorkVector<double> saved_;
  std::vector<Bracket> brackets_;
  std::vector<std::span<const float>> heads_;
};

}  // namespace pds
