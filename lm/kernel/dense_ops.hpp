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
/// Copies `values` to `saved`, and sets them to 0.
void dense_take(double* values, double* saved, std::size_t length);
/// excess += scale * (the product of the rows - 1), where a row is 1 past its end. Reorders `rows`.
void dense_add_excess(double* excess, double scale, std::span<std::span<const float>> rows);
/// excess = (excess + scale) * factors - scale + saved
void dense_fold(double* excess, double scale, const float* factors, const double* saved,
                std::size_t length);

}  // namespace pds
