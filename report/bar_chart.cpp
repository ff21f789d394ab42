#include "report/bar_chart.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/shapes.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

constexpr double kBarChartWidth = 760;
constexpr double kPlotTop = 44;

/// 1, 2 or 5 times a power of ten, which cuts `range` into at most `most` steps.
double round_step(double range, double most) {
  const double power = std::pow(10, std::floor(std::log10(range / most)));
  for (const double factor : {1, 2, 5}) {
    if (range / (factor * power) <= most + 0.001) return factor * power;
  }
  return 10 * power;
}

double length_of(const Bar& bar) {
  return std::accumulate(bar.values.begin(), bar.values.end(), 0.0);
}

/// Round values from 0 that enclose the longest bar.
std::vector<double> value_ticks(const std::vector<Bar>& bars) {
  double most = 0;
  for (const Bar& bar : bars) most = std::max(most, length_of(bar));
  if (most == 0) most = 1;
  const double step = round_step(most, 5);
  std::vector<double> ticks{0};
  while (ticks.back() < most - step / 1000)
    ticks.push_back(step * static_cast<double>(ticks.size()));
  return ticks;
}

std::string tick_label(double tick) {
  return fmt::format("{:.10g}", tick);
}

/// Cut after so many characters.
std::string clipped_label(std::string_view label, std::size_t most) {
  for (std::size_t at = 0; at < label.size(); ++at) {
    if ((label[at] & 0xc0) != 0x80 && most-- == 0) return fmt::format("{}…", label.substr(0, at));
  }
  return std::string(label);
}

std::string coloured_box(double x, double y, double width, double height, std::size_t series,
                         std::string_view tooltip) {
  return fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}</title></rect>)",
      x, y, width, height, kPens.at(series % kPens.size()).colour, escape_xml(tooltip));
}

/// Reads upwards.
std::string turned_text(double x, double y, std::string_view content, std::string_view anchor) {
  return fmt::format(R"svg(<g transform="translate({:.1f} {:.1f}) rotate(-90)">{}</g>)svg", x, y,
                     text(0, 0, content, anchor));
}

std::string piece_tooltip(const BarChart& chart, const Bar& bar, std::size_t piece) {
  return fmt::format("{}, {}: {:.4g}", bar.name, chart.series.at(piece), bar.values[piece]);
}

bool has_interval(const Bar& bar) {
  return bar.from && bar.to;
}

Drawing upright_bars(const BarChart& chart) {
  constexpr double kLeft = 64;
  constexpr double kRight = kBarChartWidth - 20;
  constexpr double kBottom = 270;
  std::vector<Bar> bars;
  std::vector<std::string> unplaced;
  std::vector<double> ends;
  for (const Bar& bar : chart.bars) {
    if (has_interval(bar)) {
      ends.insert(ends.end(), {bar.from.value_or(0), bar.to.value_or(0)});
      bars.push_back(bar);
    } else {
      unplaced.push_back(fmt::format("{} (n = {})", bar.name, grouped(bar.count)));
    }
  }
  const double first = std::ranges::min(ends);
  const double range = std::max(std::ranges::max(ends) - first, 1e-9);
  const std::vector<double> ticks = value_ticks(bars);
  const auto x = [&](double place) { return std::lerp(kLeft, kRight, (place - first) / range); };
  const auto y = [&](double value) { return std::lerp(kBottom, kPlotTop, value / ticks.back()); };

  std::string out = turned_text(14, (kPlotTop + kBottom) / 2, chart.value_axis, "middle");
  for (const double tick : ticks) {
    out += segment(kLeft, y(tick), kRight, y(tick), kGrid);
    out += text(kLeft - 6, y(tick) + 4, tick_label(tick), "end");
  }
  const double step = std::max(round_step(range, 12), range >= 1 ? 1.0 : 0.0);
  // A single year is named at its middle, and a decade at its start.
  const auto is_single = [](const Bar& bar) { return bar.to == bar.from.value_or(0) + 1; };
  const double shift = std::ranges::all_of(bars, is_single) ? 0.5 : 0;
  for (int i = 0; (std::ceil(first / step) + i) * step + shift <= first + range; ++i) {
    const double tick = (std::ceil(first / step) + i) * step;
    out += segment(x(tick + shift), kBottom, x(tick + shift), kBottom + 5, kSoftInk);
    out += text(x(tick + shift), kBottom + 18, tick_label(tick), "middle");
  }
  out += text((kLeft + kRight) / 2, kBottom + 35, chart.bar_axis, "middle");
  out += text(kLeft - 6, kBottom + 56, "uses (n)", "end");
  double free_from = 0;
  for (const Bar& bar : bars) {
    const double left = x(bar.from.value_or(0));
    const double width = std::max(2.0, x(bar.to.value_or(0)) - left);
    double sum = 0;
    for (std::size_t piece = 0; piece < bar.values.size(); ++piece) {
      const double base = y(sum);
      sum += bar.values[piece];
      out += coloured_box(left + 0.5, y(sum), width - 1, base - y(sum), piece,
                          piece_tooltip(chart, bar, piece));
    }
    const std::string count = grouped(bar.count);
    const double middle = left + width / 2;
    if (middle < free_from) continue;
    free_from = middle + 11;
    out += width > text_width(count) ? text(middle, kBottom + 56, count, "middle")
                                     : turned_text(middle + 4, kBottom + 46, count, "end");
  }
  if (unplaced.empty()) return {kBarChartWidth, kBottom + 90, out, chart.title};
  out += text(8, kBottom + 102,
              clipped_label(fmt::format("Not on the axis: {}", fmt::join(unplaced, ", ")), 105),
              "start");
  return {kBarChartWidth, kBottom + 112, out, chart.title};
}

Drawing lying_bars(const BarChart& chart) {
  constexpr double kRowHeight = 22;
  constexpr std::size_t kLongestName = 36;
  constexpr double kRight = kBarChartWidth - 100;
  double left = text_width(chart.bar_axis);
  for (const Bar& bar : chart.bars) left = std::max(left, text_width(bar.name));
  left = std::min(left, 7.0 * kLongestName) + 20;
  const double bottom = kPlotTop + kRowHeight * static_cast<double>(chart.bars.size());
  const std::vector<double> ticks = value_ticks(chart.bars);
  const auto x = [&](double value) { return std::lerp(left, kRight, value / ticks.back()); };

  std::string out =
      text(left - 8, kPlotTop - 4, clipped_label(chart.bar_axis, kLongestName), "end");
  for (const double tick : ticks) {
    out += segment(x(tick), kPlotTop, x(tick), bottom, kGrid);
    out += text(x(tick), bottom + 16, tick_label(tick), "middle");
  }
  out += text((left + kRight) / 2, bottom + 34, chart.value_axis, "middle");
  double y = kPlotTop + 3;
  for (const Bar& bar : chart.bars) {
    double sum = 0;
    for (std::size_t piece = 0; piece < bar.values.size(); ++piece) {
      const double start = x(sum);
      sum += bar.values[piece];
      out += coloured_box(start, y, x(sum) - start, kRowHeight - 6, piece,
                          piece_tooltip(chart, bar, piece));
    }
    out += text(left - 8, y + 12, clipped_label(bar.name, kLongestName), "end", kInk);
    out += text(x(sum) + 6, y + 12, "n = " + grouped(bar.count), "start") + "\n";
    y += kRowHeight;
  }
  return {kBarChartWidth, bottom + 46, out, chart.title};
}

}  // namespace

Drawing bar_chart(const BarChart& chart) {
  Drawing drawing =
      std::ranges::any_of(chart.bars, has_interval) ? upright_bars(chart) : lying_bars(chart);
  drawing.elements += text(8, 20, clipped_label(chart.title, 100), "start", kInk, true);
  for (std::size_t series = 0; chart.series.size() > 1 && series < chart.series.size(); ++series) {
    const std::string& name = chart.series[series];
    drawing.elements += coloured_box(8, drawing.height, 12, 12, series, name);
    drawing.elements += text(26, drawing.height + 10, clipped_label(name, 100), "start", kInk);
    drawing.height += 18;
  }
  return drawing;
}

}  // namespace pds::report
