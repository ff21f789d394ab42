#include "eval/statistics.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "base/random.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kBootstrapSeed = 2014;

/// Linear between the two nearest values.
double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above], place - static_cast<double>(below));
}

}  // namespace

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<double> standard_deviation(std::span<const double> values) {
  if (values.size() < 2) return std::nullopt;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

std::vector<double> bootstrap(std::size_t items, const Statistic& statistic) {
  Random random(kBootstrapSeed);
  std::vector<double> values;
  std::vector<int> times;
  for (int resample = 0; resample < kResamples; ++resample) {
    times.assign(items, 0);
    for (std::size_t draw = 0; draw < items; ++draw) ++times[random.below(items)];
    if (const auto value = statistic(times)) values.push_back(*value);
  }
  std::sort(values.begin(), values.end());
  return values;
}

std::optional<Interval> percentile_interval(std::span<const double> sorted) {
  if (sorted.empty()) return std::nullopt;
  return Interval{quantile(sorted, 0.025), quantile(sorted, 0.975)};
}

std::optional<Interval> mean_interval(std::span<const double> values) {
  if (values.size() < 2) return std::nullopt;
  return percentile_interval(bootstrap(values.size(), [&](std::span<const int> times) {
    return std::transform_reduce(values.begin(), values.end(), times.begin(), 0.0) /
           static_cast<double>(values.size());
  }));
}

std::optional<Difference> paired_t_test(std::span<const double> a, std::span<const double> b) {
  if (a.size() < 2) return std::nullopt;
  std::vector<double> differences(a.size());
  std::transform(a.begin(), a.end(), b.begin(), differences.begin(), std::minus<>());
  const auto n = static_cast<double>(differences.size());
  const double difference = mean(differences);
  const double error = *standard_deviation(differences) / std::sqrt(n);
  double p = difference == 0 ? 1 : 0;
  if (error > 0) p = 2 * cdf(boost::math::students_t(n - 1), -std::abs(difference) / error);
  return Difference{difference, *mean_interval(differences), p, differences.size()};
}

double p_of_correlation(double r, std::size_t items) {
  if (std::isnan(r)) return r;
  if (std::abs(r) >= 1) return 0;
  const auto freedom = static_cast<double>(items - 2);
  return 2 * cdf(boost::math::students_t(freedom), -std::abs(r) * std::sqrt(freedom / (1 - r * r)));
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return p_values[a] < p_values[b]; });
  std::vector<double> adjusted(p_values.size());
  double largest = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    largest = std::max(largest, static_cast<double>(order.size() - i) * p_values[order[i]]);
    adjusted[order[i]] = std::min(largest, 1.0);
  }
  return adjusted;
}

double calibration_error(std::span<const Forecast> forecasts) {
  std::array<double, 10> excess{};
  for (const auto [confidence, is_right] : forecasts)
    excess[std::min<std::size_t>(9, static_cast<std::size_t>(confidence * 10))] +=
        confidence - (is_right ? 1 : 0);
  double error = 0;
  for (const double of_bin : excess)
    error += std::abs(of_bin) / static_cast<double>(forecasts.size());
  return error;
}

}  // namespace pds
