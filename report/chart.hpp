#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "eval/statistics.hpp"

namespace pds::report {

/// So many lines can be told apart by colour and by marker.
inline constexpr std::size_t kMaxLines = 7;

/// SVG elements, and the box that they fill.
struct Drawing {
  double width;
  double height;
  std::string elements;
  /// For screen readers.
  std::string description;
};

struct Figure {
  /// Safe as a file name.
  std::string name;
  std::string caption;
  /// All of one size, row by row.
  std::vector<Drawing> panels;
  std::size_t columns = 1;
  std::vector<std::pair<Drawing, std::string>> legend;
  /// Whether an HTML page offers it as SVG and PNG, in files of its `name`.
  bool can_be_saved = false;

  /// Names the next line of the panels.
  void add_to_legend(const std::string& label);
};

struct Line {
  std::string label;
  /// One for each step of the x axis; the line passes over those without a value.
  std::vector<std::optional<double>> values;
};

/// The first line is drawn heaviest. `steps` label the x axis, evenly spaced.
Drawing line_chart(const std::string& title, const std::vector<std::string>& steps,
                   const std::string& axis, const std::vector<Line>& lines);

struct Estimate {
  std::string label;
  double value;
  std::optional<Interval> interval;
  bool is_reference;
};

/// A dot and its interval for each estimate, one below the other.
Drawing interval_chart(const std::string& title, const std::vector<Estimate>& estimates);

/// The legend and the panels together.
Drawing compose(const Figure& figure);
std::string to_svg(const Drawing& drawing);

}  // namespace pds::report
