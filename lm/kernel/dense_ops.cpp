#include "lm/kernel/dense_ops.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lm/kernel/dense_ops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
/// At most half of kDenseStep, so that a loop can take two vectors a turn with no remainder. Two
/// running sums let an addition start before the last one has ended.
using Doubles = hn::CappedTag<double, kDenseStep / 2>;
using Vector = hn::Vec<Doubles>;
constexpr std::size_t kLanes = hn::MaxLanes(Doubles());

HWY_INLINE Vector load_factors(const float* factors) {
  return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), factors));
}

HWY_INLINE double sum_of(Vector lanes) {
  return hn::GetLane(hn::SumOfLanes(Doubles(), lanes));
}

double normalize_log10(double* weights, std::size_t length) {
  constexpr double kMinusInfinity = -std::numeric_limits<double>::infinity();
  const Doubles d;
  const std::size_t whole = length - length % kLanes;

  // Log-sum-exp: less the highest, no weight overflows, and their sum is at least 1.
  Vector highest = hn::Set(d, kMinusInfinity);
  for (std::size_t i = 0; i < whole; i += kLanes) {
    highest = hn::Max(highest, hn::LoadU(d, weights + i));
  }
  double shift = hn::GetLane(hn::MaxOfLanes(d, highest));
  for (std::size_t i = whole; i < length; ++i) shift = std::max(shift, weights[i]);
  if (shift == kMinusInfinity) {
    std::fill_n(weights, length, 0.0);
    return shift;
  }

  // Highway's Exp is not defined at minus infinity, and results below this would be subnormal.
  const Vector least = hn::Set(d, -700.0);
  Vector totals = hn::Zero(d);
  for (std::size_t i = 0; i < whole; i += kLanes) {
    const Vector exponent = hn::Mul(hn::Sub(hn::LoadU(d, weights + i), hn::Set(d, shift)),
                                    hn::Set(d, std::numbers::ln10));
    const Vector weight =
        hn::IfThenElseZero(hn::Gt(exponent, least), hn::Exp(d, hn::Max(exponent, least)));
    hn::StoreU(weight, d, weights + i);
    totals = hn::Add(totals, weight);
  }
  double total = sum_of(totals);
  for (std::size_t i = whole; i < length; ++i) {
    weights[i] = std::pow(10.0, weights[i] - shift);
    total += weights[i];
  }

  for (std::size_t i = 0; i < whole; i += kLanes) {
    hn::StoreU(hn::Mul(hn::LoadU(d, weights + i), hn::Set(d, 1 / total)), d, weights + i);
  }
  for (std::size_t i = whole; i < length; ++i) weights[i] *= 1 / total;
  return shift + std::log10(total);
}

std::size_t first_above(const double* values, std::size_t length, std::size_t from, double bar) {
  const Doubles d;
  const Vector bars = hn::Set(d, bar);
  for (; from + kLanes <= length; from += kLanes) {
    const auto above = hn::Gt(hn::LoadU(d, values + from), bars);
    if (!hn::AllFalse(d, above)) return from + hn::FindFirstTrue(d, above);
  }
  while (from < length && values[from] <= bar) ++from;
  return from;
}

double dense_multiply(double* values, const float* factors, double* saved, std::size_t length) {
  const Doubles d;
  Vector growth[2] = {hn::Zero(d), hn::Zero(d)};
  for (std::size_t i = 0; i < length;) {
#pragma GCC unroll 2
    for (Vector& sum : growth) {
      const Vector before = hn::LoadU(d, values + i);
      const Vector after = hn::Mul(before, load_factors(factors + i));
      hn::StoreU(before, d, saved + i);
      hn::StoreU(after, d, values + i);
      sum = hn::Add(sum, hn::Sub(after, before));
      i += kLanes;
    }
  }
  return sum_of(hn::Add(growth[0], growth[1]));
}

double dense_growth(const double* values, const float* factors, std::size_t length) {
  const Doubles d;
  const Vector one = hn::Set(d, 1.0);
  Vector growth[2] = {hn::Zero(d), hn::Zero(d)};
  for (std::size_t i = 0; i < length;) {
#pragma GCC unroll 2
    for (Vector& sum : growth) {
      sum = hn::MulAdd(hn::LoadU(d, values + i), hn::Sub(load_factors(factors + i), one), sum);
      i += kLanes;
    }
  }
  return sum_of(hn::Add(growth[0], growth[1]));
}

void dense_take(double* values, double* saved, std::size_t length) {
  const Doubles d;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < length; i += kLanes) {
    hn::StoreU(hn::LoadU(d, values + i), d, saved + i);
    hn::StoreU(hn::Zero(d), d, values + i);
  }
}

void dense_add_excess(double* excess, double scale, const std::span<const float>* rows,
                      std::size_t count) {
  const Doubles d;
  const Vector scales = hn::Set(d, scale);
  // The longest rows come first, and drop out from the last.
  for (std::size_t i = 0; count > 0; --count) {
    for (const std::size_t end = rows[count - 1].size(); i < end;) {
      Vector products[4];
      const std::size_t step = std::min(std::size(products), kDenseStep / kLanes);
#pragma GCC unroll 4
      for (std::size_t v = 0; v < step; ++v) products[v] = scales;
      for (std::size_t row = 0; row < count; ++row) {
        const float* factors = rows[row].data() + i;
#pragma GCC unroll 4
        for (std::size_t v = 0; v < step; ++v)
          products[v] = hn::Mul(products[v], load_factors(factors + v * kLanes));
      }
#pragma GCC unroll 4
      for (std::size_t v = 0; v < step; ++v, i += kLanes)
        hn::StoreU(hn::Add(hn::LoadU(d, excess + i), hn::Sub(products[v], scales)), d, excess + i);
    }
  }
}

void dense_fold(double* excess, double scale, const float* factors, const double* saved,
                std::size_t length) {
  const Doubles d;
  const Vector scales = hn::Set(d, scale);
#pragma GCC unroll 2
  for (std::size_t i = 0; i < length; i += kLanes) {
    const Vector inner = hn::Add(hn::LoadU(d, excess + i), scales);
    const Vector product = hn::MulSub(inner, load_factors(factors + i), scales);
    hn::StoreU(hn::Add(product, hn::LoadU(d, saved + i)), d, excess + i);
  }
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {

HWY_EXPORT(normalize_log10);
HWY_EXPORT(first_above);
HWY_EXPORT(dense_multiply);
HWY_EXPORT(dense_growth);
HWY_EXPORT(dense_take);
HWY_EXPORT(dense_add_excess);
HWY_EXPORT(dense_fold);

double normalize_log10(std::span<double> weights) {
  return HWY_DYNAMIC_DISPATCH(normalize_log10)(weights.data(), weights.size());
}

std::size_t first_above(std::span<const double> values, std::size_t from, double bar) {
  return HWY_DYNAMIC_DISPATCH(first_above)(values.data(), values.size(), from, bar);
}

double dense_multiply(double* values, const float* factors, double* saved, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(dense_multiply)(values, factors, saved, length);
}

double dense_growth(const double* values, const float* factors, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(dense_growth)(values, factors, length);
}

void dense_take(double* values, double* saved, std::size_t length) {
  HWY_DYNAMIC_DISPATCH(dense_take)(values, saved, length);
}

void dense_add_excess(double* excess, double scale, std::span<std::span<const float>> rows) {
  std::ranges::sort(rows, std::greater(), &std::span<const float>::size);
  HWY_DYNAMIC_DISPATCH(dense_add_excess)(excess, scale, rows.data(), rows.size());
}

void dense_fold(double* excess, double scale, const float* factors, const double* saved,
                std::size_t length) {
  HWY_DYNAMIC_DISPATCH(dense_fold)(excess, scale, factors, saved, length);
}

}  // namespace pds
#endif
