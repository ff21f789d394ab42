#include "baselines/dense_rows.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "baselines/dense_rows.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, DenseRows::kPadding / 2>;
using Vector = hn::Vec<Floats>;
constexpr std::size_t kLanes = hn::MaxLanes(Floats());
constexpr std::size_t kFloatsInCacheLine = 16;

/// A tile's sums stay in registers. Twelve of them and their operands fill AVX2's sixteen.
template <std::size_t kA, std::size_t kB>
void dot_tile(const float* const* a, const float* const* b, std::size_t width, float* products,
              std::size_t row_step) {
  const Floats d;
  Vector sums[kA * kB];
#pragma GCC unroll 12
  for (Vector& sum : sums) sum = hn::Zero(d);
  for (std::size_t column = 0; column < width; column += kLanes) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kA; ++i) {
      const Vector left = hn::Load(d, a[i] + column);
#pragma GCC unroll 3
      for (std::size_t j = 0; j < kB; ++j) {
        sums[i * kB + j] = hn::MulAdd(left, hn::Load(d, b[j] + column), sums[i * kB + j]);
      }
    }
  }
#pragma GCC unroll 12
  for (std::size_t k = 0; k < kA * kB; ++k) {
    products[k / kB * row_step + k % kB] = hn::GetLane(hn::SumOfLanes(d, sums[k]));
  }
}

void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products) {
  static constexpr decltype(&dot_tile<1, 1>) kTiles[4][3] = {
      {dot_tile<1, 1>, dot_tile<1, 2>, dot_tile<1, 3>},
      {dot_tile<2, 1>, dot_tile<2, 2>, dot_tile<2, 3>},
      {dot_tile<3, 1>, dot_tile<3, 2>, dot_tile<3, 3>},
      {dot_tile<4, 1>, dot_tile<4, 2>, dot_tile<4, 3>}};
  for (std::size_t j = 0; j < b.size(); j += 3) {
    for (std::size_t i = 0; i < a.size(); i += 4) {
      kTiles[std::min<std::size_t>(a.size() - i, 4) - 1]
            [std::min<std::size_t>(b.size() - j, 3) - 1](&a[i], &b[j], width,
                                                         products + i * b.size() + j, b.size());
    }
  }
}

template <std::size_t kRows>
void combine_tile(Store store, float* const* to, Coefficients coefficients, ConstRowList from,
                  std::size_t width, ConstRowList upcoming) {
  constexpr std::size_t kVectors = kRows <= 2 && 4 * kLanes <= DenseRows::kPadding ? 4 : 2;
  const Floats d;
  for (std::size_t column = 0; column < width; column += kVectors * kLanes) {
    for (const float* row : upcoming) {
      for (std::size_t line = 0; line < kVectors * kLanes; line += kFloatsInCacheLine) {
        __builtin_prefetch(row + column + line, 0, 2);
      }
    }
    Vector sums[kRows * kVectors];
#pragma GCC unroll 12
    for (Vector& sum : sums) sum = hn::Zero(d);
    const float* factors = coefficients.values;
    for (const float* row : from) {
#pragma GCC unroll 12
      for (std::size_t k = 0; k < kRows * kVectors; ++k) {
        sums[k] = hn::MulAdd(hn::Set(d, factors[k / kVectors * coefficients.row_step]),
                             hn::Load(d, row + column + k % kVectors * kLanes), sums[k]);
      }
      factors += coefficients.column_step;
    }
#pragma GCC unroll 6
    for (std::size_t i = 0; i < kRows; ++i) {
      float* const place = to[i] + column;
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kVectors; ++v) {
        Vector sum = sums[i * kVectors + v];
        if (store == Store::kAdd) sum = hn::Add(sum, hn::Load(d, place + v * kLanes));
        hn::Store(sum, d, place + v * kLanes);
      }
    }
  }
}

void combine_rows(Store store, RowList to, Coefficients coefficients, ConstRowList from,
                  std::size_t width, ConstRowList upcoming) {
  static constexpr decltype(&combine_tile<1>) kTiles[] = {combine_tile<1>, combine_tile<2>,
                                                          combine_tile<3>, combine_tile<4>,
                                                          combine_tile<5>, combine_tile<6>};
  // Tiles of even height, each with an even share of the rows to fetch.
  for (std::size_t tiles = (to.size() + 5) / 6; tiles > 0; --tiles) {
    const std::size_t rows = to.size() / tiles;
    const std::size_t fetched = upcoming.size() / tiles;
    kTiles[rows - 1](store, to.data(), coefficients, from, width, upcoming.first(fetched));
    to = to.subspan(rows);
    upcoming = upcoming.subspan(fetched);
    coefficients.values += rows * coefficients.row_step;
  }
}

template <class Tag>
void sigmoid_of_lanes(Tag d, float* values) {
  // Beyond this the result is 0 or 1 to float precision, and soon a slow denormal.
  constexpr float kSaturation = 30;
  const auto x = hn::Clamp(hn::LoadU(d, values), hn::Set(d, -kSaturation), hn::Set(d, kSaturation));
  const auto one = hn::Set(d, 1.0F);
  hn::StoreU(hn::Div(one, hn::Add(one, hn::Exp(d, hn::Neg(x)))), d, values);
}

void apply_sigmoid(std::span<float> values) {
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) sigmoid_of_lanes(Floats(), &values[i]);
  for (; i < values.size(); ++i) sigmoid_of_lanes(hn::CappedTag<float, 1>(), &values[i]);
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {

HWY_EXPORT(dot_products);
HWY_EXPORT(combine_rows);
HWY_EXPORT(apply_sigmoid);

void dot_products(ConstRowList a, ConstRowList b, std::size_t width, float* products) {
  HWY_DYNAMIC_DISPATCH(dot_products)(a, b, width, products);
}

void combine_rows(Store store, RowList to, Coefficients coefficients, ConstRowList from,
                  std::size_t width, ConstRowList upcoming) {
  HWY_DYNAMIC_DISPATCH(combine_rows)(store, to, coefficients, from, width, upcoming);
}

void apply_sigmoid(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(apply_sigmoid)(values);
}

}  // namespace pds
#endif
