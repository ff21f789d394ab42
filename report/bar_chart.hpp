#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/chart.hpp"

namespace pds::report {

struct Bar {
  std::string name;
  /// Its interval on an axis of time, or of any numbers.
  std::optional<double> from;
  std::optional<double> to;
  /// How many occurrences it rests on.
  std::uint64_t count = 0;
  /// One for each series, none below 0.
  std::vector<double> values;
};

struct BarChart {
  std::string title;
  /// What the bars differ in, and what their lengths are.
  std::string bar_axis;
  std::string value_axis;
  /// The names of a bar's pieces.
  std::vector<std::string> series;
  std::vector<Bar> bars;
};

/// Stacked bars with their counts, title and legend, so that the drawing can stand alone. If some
/// bars have intervals, those stand upright at their true places, and a note names the rest.
/// Otherwise all lie one below the other.
Drawing bar_chart(const BarChart& chart);

}  // namespace pds::report
