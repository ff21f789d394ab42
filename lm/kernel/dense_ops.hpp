#pragma once

#include <cstddef>
#include <span>

// The slot kernel's SIMD loops, for the instruction set found at run time.
namespace pds {

/// Turns log10 weights into probabilities that sum to 1, and returns log10 of the weights' sum.
/// If all weights are minus infinity, so is the result, and the probabilities are 0.
double normalize_log10(std::span<double> weights);

/// The first place from `from` on whose value is above `bar`, or the size if there is none.
std::size_t first_above(std::span<const double> values, std::size_t from, double bar);

/// The loops below take lengths that are multiples of this.
inline constexpr std::size_t kDenseStep = 16;

/// Copies `values` to `saved`, multiplies them by `factors`, and returns how much their sum grew.
double dense_multiply(double* values, const float* factors, double* saved, std::size_t length);
/// How much the sum of `values` would grow if they were multiplied by `factors`.
double dense_growth(const double* values, const float* factors, std::size_t length);
/// sums += scale * values * (factors - 1)
void dense_add_growth(double* sums, double scale, const double* values, const float* factors,
                      std::size_t length);
/// sums += scale * (values - saved), then values = saved.
void dense_add_and_restore(double* sums, double scale, double* values, const double* saved,
                           std::size_t length);

}  // namespace pds
