#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/memory.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "lm/kernel/filler_lists.hpp"

namespace pds {

/// A weight for each column, which rows of factors are applied to and taken off again, last first.
/// Taking a row off puts back the saved weights, so no rounding error builds up. Each call takes
/// the column that the row's head starts at.
class WeightStack {
 public:
  explicit WeightStack(std::span<const double> weights) : weights_(weights.size()) {
    std::ranges::copy(weights, weights_.begin());
  }

  double operator[](std::size_t column) const { return weights_[column]; }

  /// Multiplies the row in, and returns how much the sum of the weights grew.
  double apply(const FactorRow& row, std::size_t first) {
    double* saved = reserve(row);
    double* weights = weights_.data();
    double growth = 0;
    if (!row.head.empty()) {
      growth = dense_multiply(weights + first, row.head.data(), saved, row.head.size());
      saved += row.head.size();
    }
    return growth + sum_over(row.tail, [&](SparseFactor entry) {
             const double before = weights[entry.column];
             const double after = before * entry.factor;
             *saved++ = before;
             weights[entry.column] = after;
             return after - before;
           });
  }

  void undo(const FactorRow& row, std::size_t first) {
    const double* saved = release(row);
    double* weights = weights_.data();
    std::copy_n(saved, row.head.size(), weights + first);
    saved += row.head.size();
    for (const SparseFactor entry : row.tail) weights[entry.column] = *saved++;
  }

  /// What `apply` would return.
  double growth(const FactorRow& row, std::size_t first) const {
    const double* weights = weights_.data();
    const double head =
        row.head.empty() ? 0 : dense_growth(weights + first, row.head.data(), row.head.size());
    return head + sum_over(row.tail, [&](SparseFactor entry) {
             return weights[entry.column] * (entry.factor - 1.0);
           });
  }

 private:
  /// Two running sums, so that an addition does not wait for the one before.
  template <class Term>
  static double sum_over(std::span<const SparseFactor> entries, Term&& term) {
    double even = 0;
    double odd = 0;
    std::size_t i = 0;
    for (; i + 1 < entries.size(); i += 2) {
      even += term(entries[i]);
      odd += term(entries[i + 1]);
    }
    if (i < entries.size()) even += term(entries[i]);
    return even + odd;
  }

  /// Whole cache lines, which keeps the saved heads aligned.
  static std::size_t room_for(const FactorRow& row) { return (row.size() + 7) / 8 * 8; }
  double* reserve(const FactorRow& row) {
    const std::size_t start = used_;
    used_ += room_for(row);
    if (used_ > saved_.size()) saved_.resize(2 * used_);
    return saved_.data() + start;
  }
  const double* release(const FactorRow& row) {
    used_ -= room_for(row);
    return saved_.data() + used_;
  }

  WorkVector<double> weights_;
  WorkVector<double> saved_;
  std::size_t used_ = 0;
};

}  // namespace pds
