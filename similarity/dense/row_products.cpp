#include "similarity/dense/row_products.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "similarity/dense/row_products.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

// A tile is a block of results whose sums stay in registers; the loops over it must be unrolled.
HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, DenseRows::kPadding / 2>;
using Vector = hn::Vec<Floats>;
constexpr std::size_t kLanes = hn::MaxLanes(Floats());
/// Vectors of 16 floats mean AVX-512, whose 32 registers hold larger tiles than the 16 of AVX2.
constexpr bool kHas32Registers = kLanes == 16;
/// The columns of a strip, in vectors: as many independent sums as keep two FMA units busy.
constexpr std::size_t kStripVectors = 8;

/// Keeps an address in one register. GCC would otherwise index every load, which costs a slot each.
template <class T>
HWY_INLINE T* in_register(T* address) {
  asm("" : "+r"(address));
  return address;
}

/// Adds up the lanes of each of the vectors, neighbours first. The totals end up side by side.
template <std::size_t kCount, std::size_t kLanesEach = kLanes>
HWY_INLINE void fold_lanes([[maybe_unused]] Vector* sums) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (kLanesEach > 1) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < kCount; k += 2) {
      const Vector low = sums[k];
      const Vector high = sums[std::min(k + 1, kCount - 1)];
      sums[k / 2] =
          hn::Add(hn::ConcatEven(Floats(), high, low), hn::ConcatOdd(Floats(), high, low));
    }
    fold_lanes<(kCount + 1) / 2, kLanesEach / 2>(sums);
  }
#endif
}

/// kA rows by kB rows: each vector that is loaded serves several products, so that arithmetic and
/// not loading sets the pace. Each product has one sum, whatever the tile, so it rounds the same.
template <std::size_t kA, std::size_t kB>
void dot_tile(const float* const* a, const float* const* b, std::size_t width, float* products,
              std::size_t row_step, Prefetcher& prefetcher) {
  const Floats d;
  Prefetcher ahead = prefetcher;
  Vector sums[kA * kB];
#pragma GCC unroll 25
  for (Vector& sum : sums) sum = hn::Zero(d);
  for (std::size_t column = 0; column < width; column += kLanes) {
    ahead.fetch_line();
    Vector right[kB];
#pragma GCC unroll 5
    for (std::size_t j = 0; j < kB; ++j) right[j] = hn::Load(d, b[j] + column);
#pragma GCC unroll 25
    for (std::size_t k = 0; k < kA * kB; ++k) {
      sums[k] = hn::MulAdd(hn::Load(d, a[k / kB] + column), right[k % kB], sums[k]);
    }
  }
  prefetcher = ahead;
  fold_lanes<kA * kB>(sums);
  std::array<float, kA * kB + kLanes> totals;
#pragma GCC unroll 25
  for (std::size_t k = 0; k < kA * kB; k += kLanes) hn::StoreU(sums[k / kLanes], d, &totals[k]);
#pragma GCC unroll 25
  for (std::size_t k = 0; k < kA * kB; ++k) products[k / kB * row_step + k % kB] = totals[k];
}

/// The products of kA rows with all of `b`, in tiles of kB and then one smaller.
template <std::size_t kA, std::size_t kB = kHas32Registers ? 5 : 2>
void dot_tiles(const float* const* a, ConstRowList b, std::size_t width, float* products,
               std::size_t row_step, Prefetcher& prefetcher) {
  for (; b.size() >= kB; b = b.subspan(kB), products += kB) {
    dot_tile<kA, kB>(a, b.data(), width, products, row_step, prefetcher);
  }
  if constexpr (kB > 1) dot_tiles<kA, kB - 1>(a, b, width, products, row_step, prefetcher);
}

void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products,
                  std::size_t row_step, Prefetcher& prefetcher) {
  std::size_t i = 0;
  for (; i + kTileRows <= a.size(); i += kTileRows) {
    dot_tiles<kTileRows>(&a[i], b, width, products + i * row_step, row_step, prefetcher);
  }
  for (; i < a.size(); ++i) {
    dot_tiles<1>(&a[i], b, width, products + i * row_step, row_step, prefetcher);
  }
}

template <std::size_t kVectors>
HWY_INLINE void store_vectors(Store store, Vector* sums, float* place) {
  place = in_register(place);
  if (store == Store::kAdd) {
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) {
      sums[v] = hn::Add(sums[v], hn::Load(Floats(), place + v * kLanes));
    }
  }
#pragma GCC unroll 8
  for (std::size_t v = 0; v < kVectors; ++v) hn::Store(sums[v], Floats(), place + v * kLanes);
}

/// The sums for kRows rows from `first` on, kVectors vectors at a time and then fewer.
template <std::size_t kRows, std::size_t kVectors = kHas32Registers ? 4 : 2>
void dense_tiles(Store store, const DenseSums& dense, std::size_t first, Columns columns,
                 Prefetcher& prefetcher) {
  const Floats d;
  const std::size_t to_step = dense.to_step;
  const std::size_t from_step = dense.from_step;
  Prefetcher ahead = prefetcher;
  for (; columns.begin + kVectors * kLanes <= columns.end; columns.begin += kVectors * kLanes) {
    Vector sums[kRows * kVectors];
#pragma GCC unroll 20
    for (Vector& sum : sums) sum = hn::Zero(d);
    const float* factors = dense.factors + first * to_step;
    for (const float* from : dense.from) {
      const float* const row = in_register(from + columns.begin);
      ahead.fetch_line();
#pragma GCC unroll 20
      for (std::size_t k = 0; k < kRows * kVectors; ++k) {
        sums[k] = hn::MulAdd(hn::Set(d, factors[k / kVectors * to_step]),
                             hn::Load(d, row + k % kVectors * kLanes), sums[k]);
      }
      factors += from_step;
    }
#pragma GCC unroll 5
    for (std::size_t i = 0; i < kRows; ++i) {
      store_vectors<kVectors>(store, sums + i * kVectors, dense.to[first + i] + columns.begin);
    }
  }
  prefetcher = ahead;
  if constexpr (kVectors > 2) dense_tiles<kRows, 2>(store, dense, first, columns, prefetcher);
}

void store_dense_sums(Store store, const DenseSums& sums, Columns columns, Prefetcher& prefetcher) {
  std::size_t i = 0;
  for (; i + kTileRows <= sums.to.size(); i += kTileRows) {
    dense_tiles<kTileRows>(store, sums, i, columns, prefetcher);
  }
  for (; i < sums.to.size(); ++i) dense_tiles<1>(store, sums, i, columns, prefetcher);
}

template <std::size_t kVectors>
void sparse_tiles(Store store, const SparseSums& sparse, Columns columns, Prefetcher& prefetcher) {
  const Floats d;
  const std::size_t step = kVectors * kLanes;
  const RowList to = columns.begin + step <= columns.end ? sparse.to() : RowList();
  Prefetcher ahead = prefetcher;
  for (std::size_t i = 0, first = columns.begin; i < to.size(); ++i) {
    for (columns.begin = first; columns.begin + step <= columns.end; columns.begin += step) {
      const auto terms = sparse.terms(i);
      if (terms.empty()) continue;
      ahead.fetch_line();
      Vector sums[kVectors];
#pragma GCC unroll 8
      for (Vector& sum : sums) sum = hn::Zero(d);
      for (const SparseSums::Term& term : terms) {
        const float* const row = in_register(term.row + columns.begin);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kVectors; ++v) {
          sums[v] = hn::MulAdd(hn::Set(d, term.factor), hn::Load(d, row + v * kLanes), sums[v]);
        }
      }
      store_vectors<kVectors>(store, sums, to[i] + columns.begin);
    }
  }
  prefetcher = ahead;
  if constexpr (kVectors > 2) sparse_tiles<kVectors - 2>(store, sparse, columns, prefetcher);
}

void store_sparse_sums(Store store, const SparseSums& sums, Columns columns,
                       Prefetcher& prefetcher) {
  sparse_tiles<kStripVectors>(store, sums, columns, prefetcher);
}

std::size_t strip_width() {
  return DenseRows::padded(kStripVectors * kLanes);
}

void apply_sigmoid(std::span<float> values) {
  const Floats d;
  // Beyond this the result is 0 or 1 to float precision, and soon a slow denormal.
  constexpr float kSaturation = 30;
  const Vector one = hn::Set(d, 1.0F);
  for (std::size_t i = 0; i < values.size(); i += kLanes) {
    const Vector x =
        hn::Clamp(hn::LoadU(d, &values[i]), hn::Set(d, -kSaturation), hn::Set(d, kSaturation));
    hn::StoreU(hn::Div(one, hn::Add(one, hn::Exp(d, hn::Neg(x)))), d, &values[i]);
  }
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {

HWY_EXPORT(dot_products);
HWY_EXPORT(store_dense_sums);
HWY_EXPORT(store_sparse_sums);
HWY_EXPORT(strip_width);
HWY_EXPORT(apply_sigmoid);

void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products,
                  std::size_t row_step, Prefetcher& prefetcher) {
  HWY_DYNAMIC_DISPATCH(dot_products)(a, b, width, products, row_step, prefetcher);
}

void store_sums(Store store, const DenseSums& sums, Columns columns, Prefetcher& prefetcher) {
  HWY_DYNAMIC_DISPATCH(store_dense_sums)(store, sums, columns, prefetcher);
}

void store_sums(Store store, const SparseSums& sums, Columns columns, Prefetcher& prefetcher) {
  HWY_DYNAMIC_DISPATCH(store_sparse_sums)(store, sums, columns, prefetcher);
}

std::size_t strip_width() {
  return HWY_DYNAMIC_DISPATCH(strip_width)();
}

void apply_sigmoid(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(apply_sigmoid)(values);
}

}  // namespace pds
#endif
