#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace pds {

/// How many times a bootstrap resamples. Its draws are fixed, so it gives one answer for one input.
inline constexpr int kResamples = 2000;

/// A 95% confidence interval.
struct Interval {
  double low;
  double high;
};

/// Of one method's score less another's, on the same `n` items.
struct Difference {
  double value;
  Interval interval;
  /// Two-sided.
  double p;
  std::size_t n;
};

/// `values` is not empty.
double mean(std::span<const double> values);
/// The sample standard deviation; none for fewer than two values.
std::optional<double> standard_deviation(std::span<const double> values);

/// A statistic of some items, given how often each is taken; none where it is undefined.
using Statistic = std::function<std::optional<double>(std::span<const int> times)>;
/// The statistic of each resample of `items` items on which it is defined, in rising order.
std::vector<double> bootstrap(std::size_t items, const Statistic& statistic);
/// The middle 95% of what `bootstrap` gave, if it gave anything.
std::optional<Interval> percentile_interval(std::span<const double> sorted);

/// The bootstrap interval of the mean; none for fewer than two values.
std::optional<Interval> mean_interval(std::span<const double> values);

/// The mean of a[i] - b[i], with its bootstrap interval and the p of Student's paired t-test.
/// None for fewer than two items.
std::optional<Difference> paired_t_test(std::span<const double> a, std::span<const double> b);

/// Two-sided, by Student's t, for the correlation `r` of at least three items.
double p_of_correlation(double r, std::size_t items);

/// The p-values of a family of tests, adjusted by Holm's (1979) step-down rule, in the same order.
std::vector<double> holm_adjusted(std::span<const double> p_values);

struct Forecast {
  double confidence;
  bool is_right;
};

/// The mean distance between the confidence and the share that is right, over ten bins of equal
/// width, each weighted by its size (Naeini et al. 2015).
double calibration_error(std::span<const Forecast> forecasts);

}  // namespace pds
