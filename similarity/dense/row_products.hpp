#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "similarity/dense/dense_rows.hpp"

// Small matrix products over rows that lie anywhere in memory, register-blocked and in SIMD.
namespace pds {

/// The products work on this many rows at a time, and are fastest on multiples of it.
inline constexpr std::size_t kTileRows = 5;

/// Brings rows into the cache a line at a time, from within the products' inner loops, so that the
/// wait for memory lies behind the arithmetic.
class Prefetcher {
 public:
  Prefetcher() = default;
  /// Each call moves on by `pace` floats, a power of two up to the 16 of a line.
  Prefetcher(ConstRowList rows, std::size_t width, std::size_t pace)
      : pace_(pace), rows_(rows), width_(width) {}

  void fetch_line() {
    if (line_ == row_end_) [[unlikely]] {
      if (rows_.empty()) return;
      line_ = rows_.front();
      row_end_ = line_ + width_;
      rows_ = rows_.subspan(1);
    }
    __builtin_prefetch(line_, 0, 2);
    line_ += pace_;
  }

 private:
  std::size_t pace_ = 0;
  const float* line_ = nullptr;
  const float* row_end_ = nullptr;
  ConstRowList rows_;
  std::size_t width_ = 0;
};

/// products[i * row_step + j] = a[i] . b[j], rounded the same whatever the other rows.
void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products,
                  std::size_t row_step, Prefetcher& prefetcher);

/// The columns from `begin` to `end`, both multiples of DenseRows::kPadding.
struct Columns {
  std::size_t begin;
  std::size_t end;
};

/// So many columns of about a hundred rows fit the first-level cache.
std::size_t strip_width();

enum class Store { kSet, kAdd };

/// Sums of all the rows `from`: that for to[i] weights from[j] by
/// factors[i * to_step + j * from_step].
struct DenseSums {
  RowList to;
  ConstRowList from;
  const float* factors;
  std::size_t to_step;
  std::size_t from_step;
};

/// Sums of a few rows each, collected term by term in any order.
class SparseSums {
 public:
  struct Term {
    const float* row;
    float factor;
  };

  /// Starts an empty sum for each of the rows `to`, with room for `most_terms`.
  void reset(RowList to, std::size_t most_terms) {
    to_ = to;
    room_ = most_terms;
    sizes_.assign(to.size(), 0);
    terms_.resize(std::max(terms_.size(), to.size() * room_));
  }
  void add(std::size_t sum, Term term) { terms_[sum * room_ + sizes_[sum]++] = term; }

  RowList to() const { return to_; }
  std::span<const Term> terms(std::size_t sum) const {
    return {terms_.data() + sum * room_, sizes_[sum]};
  }

 private:
  RowList to_;
  std::size_t room_ = 0;
  std::vector<std::uint32_t> sizes_;
  std::vector<Term> terms_;
};

/// Sets the rows `to` to their sums, or adds those to them. None of them is a term of a sum.
/// A row whose sparse sum has no terms is left alone.
void store_sums(Store store, const DenseSums& sums, Columns columns, Prefetcher& prefetcher);
void store_sums(Store store, const SparseSums& sums, Columns columns, Prefetcher& prefetcher);

/// Replaces each x by 1 / (1 + exp(-x)). The size is a multiple of DenseRows::kPadding.
void apply_sigmoid(std::span<float> values);

}  // namespace pds
