#include "report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "report/escape.hpp"
#include "report/shapes.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

/// Round values that enclose some data.
class Scale {
 public:
  explicit Scale(const std::vector<double>& values) {
    const double least = values.empty() ? 0 : std::ranges::min(values);
    const double most = values.empty() ? 1 : std::ranges::max(values);
    for (const double step :
         {0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 50.0, 200.0}) {
      step_ = step;
      first_ = static_cast<int>(std::floor(least / step));
      last_ = std::max(first_ + 1, static_cast<int>(std::ceil(most / step)));
      if (last_ - first_ <= 6) break;
    }
  }

  /// From 0 at the first tick to 1 at the last.
  double share(double value) const { return (value / step_ - first_) / (last_ - first_); }
  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int tick = first_; tick <= last_; ++tick) values.push_back(tick * step_);
    return values;
  }
  std::string label(double tick) const {
    return fmt::format("{:.{}f}", tick, step_ < 0.01 ? 3 : 2);
  }

 private:
  double step_ = 1;
  int first_ = 0;
  int last_ = 1;
};

std::string marker(double x, double y, const Pen& pen, const std::string& tooltip) {
  return fmt::format(
      R"svg(<path transform="translate({:.1f} {:.1f})" d="{}" fill="{}"><title>{}</title></path>)svg",
      x, y, pen.marker, pen.colour, escape_xml(tooltip));
}

std::string placed(const Drawing& drawing, double x, double y) {
  return fmt::format("<g transform=\"translate({:.1f} {:.1f})\">{}</g>\n", x, y, drawing.elements);
}

double line_width(std::size_t index) {
  return index == 0 ? 2.6 : 1.5;
}

/// Single marks at one step stand side by side, so that equal scores do not hide each other.
double sideways_shift(const std::vector<Line>& lines, std::size_t index) {
  constexpr double kSpacing = 7;
  const auto marks = [](const Line& line) {
    std::vector<bool> has_mark;
    for (const auto& value : line.values) has_mark.push_back(value.has_value());
    return has_mark;
  };
  if (std::ranges::count(marks(lines[index]), true) != 1) return 0;
  const auto is_alike = [&](const Line& line) {
    return std::ranges::equal(marks(line), marks(lines[index]));
  };
  const auto before = std::ranges::count_if(std::span(lines).first(index), is_alike);
  return kSpacing * static_cast<double>(2 * before + 1 - std::ranges::count_if(lines, is_alike)) /
         2;
}

}  // namespace

Drawing line_chart(const std::string& title, const std::vector<std::string>& steps,
                   const std::string& axis, const std::vector<Line>& lines) {
  constexpr double kLeft = 44;
  constexpr double kRight = 312;
  constexpr double kTop = 32;
  constexpr double kBottom = 196;
  std::vector<double> values;
  for (const Line& line : lines) {
    for (const auto& value : line.values) {
      if (value) values.push_back(*value);
    }
  }
  const Scale scale(values);
  const auto y = [&](double value) { return std::lerp(kBottom, kTop, scale.share(value)); };
  const auto x = [&](std::size_t step) {
    return std::lerp(kLeft, kRight,
                     (static_cast<double>(step) + 0.5) / static_cast<double>(steps.size()));
  };

  std::string out = text(kLeft, 18, title, "start", kInk, true);
  for (const double tick : scale.ticks()) {
    out += segment(kLeft, y(tick), kRight, y(tick), kGrid);
    out += text(kLeft - 6, y(tick) + 4, scale.label(tick), "end");
  }
  for (std::size_t i = 0; i < steps.size(); ++i)
    out += text(x(i), kBottom + 17, steps[i], "middle");
  out += text((kLeft + kRight) / 2, kBottom + 33, axis, "middle");
  for (std::size_t index = lines.size(); index-- > 0;) {
    std::string path;
    const double shift = sideways_shift(lines, index);
    std::string markers;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const auto& value = lines[index].values[i];
      if (!value) continue;
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x(i), y(*value));
      markers +=
          marker(x(i) + shift, y(*value), kPens.at(index),
                 fmt::format("{}, {} {}: {:.3f}", lines[index].label, axis, steps[i], *value));
    }
    out += "\n" + stroke(path, kPens.at(index).colour, line_width(index)) + markers;
  }
  return {320, 238, out, title};
}

void Figure::add_to_legend(const std::string& label) {
  const Pen& pen = kPens.at(legend.size());
  const std::string line = segment(0, 7, 28, 7, pen.colour, line_width(legend.size()));
  legend.emplace_back(Drawing{28, 14, line + marker(14, 7, pen, label)}, label);
}

Drawing interval_chart(const std::string& title, const std::vector<Estimate>& estimates) {
  constexpr double kTop = 28;
  constexpr double kRowHeight = 20;
  std::vector<double> values;
  double left = 0;
  for (const Estimate& estimate : estimates) {
    const Interval interval = estimate.interval.value_or(Interval{estimate.value, estimate.value});
    values.insert(values.end(), {interval.low, estimate.value, interval.high});
    left = std::max(left, text_width(estimate.label) + 18);
  }
  const Scale scale(values);
  const double right = left + 270;
  const double bottom = kTop + kRowHeight * static_cast<double>(estimates.size());
  const auto x = [&](double value) { return std::lerp(left, right, scale.share(value)); };

  std::string out = text(left, 16, title, "start", kInk, true);
  for (const double tick : scale.ticks()) {
    out += segment(x(tick), kTop, x(tick), bottom, kGrid);
    out += text(x(tick), bottom + 16, scale.label(tick), "middle");
  }
  double y = kTop + kRowHeight / 2;
  for (const auto& [label, value, interval, is_reference] : estimates) {
    const Pen pen = is_reference ? kPens[0] : Pen{kSoftInk, kCircle};
    if (is_reference) out += segment(x(value), kTop, x(value), bottom, pen.colour, 0.7);
    if (interval) out += segment(x(interval->low), y, x(interval->high), y, pen.colour, 1.6);
    out += marker(x(value), y, pen, label + ": " + score_text(value));
    out += text(left - 10, y + 4, label, "end", kInk, is_reference);
    out += text(right + 50, y + 4, score_text(value), "end", kInk, is_reference) + "\n";
    y += kRowHeight;
  }
  return {right + 54, bottom + 24, out, title};
}

Drawing compose(const Figure& figure) {
  const Drawing& first = figure.panels.front();
  Drawing whole{first.width * static_cast<double>(figure.columns), 0, "", figure.caption};
  double x = whole.width;
  for (const auto& [symbol, label] : figure.legend) {
    const double width = symbol.width + text_width(label) + 26;
    if (x + width > whole.width) {
      x = 12;
      whole.height += 24;
    }
    whole.elements += placed(symbol, x, whole.height - 15);
    whole.elements += text(x + symbol.width + 6, whole.height - 4, label, "start", kInk);
    x += width;
  }
  for (std::size_t i = 0; i < figure.panels.size(); ++i) {
    const std::size_t column = i % figure.columns;
    if (column == 0) whole.height += first.height;
    whole.elements += placed(figure.panels[i], first.width * static_cast<double>(column),
                             whole.height - first.height);
  }
  whole.elements = R"(<rect width="100%" height="100%" fill="#fff"/>)" + whole.elements;
  return whole;
}

std::string to_svg(const Drawing& drawing) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" font-size="12" )"
                     "font-family=\"system-ui,Helvetica,Arial,sans-serif\">{3}</svg>\n",
                     drawing.width, drawing.height, escape_xml(drawing.description),
                     drawing.elements);
}

}  // namespace pds::report
