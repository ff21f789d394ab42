#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>

#include "report/chart.hpp"
#include "report/escape.hpp"

// The colours and the SVG elements that all charts are made of.
namespace pds::report {

inline constexpr std::string_view kInk = "#1c2430";
inline constexpr std::string_view kSoftInk = "#5a6573";
inline constexpr std::string_view kGrid = "#e3e7ec";

struct Pen {
  std::string_view colour;
  /// A path about the origin.
  std::string_view marker;
};

inline constexpr std::string_view kCircle = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
// The colours are Okabe and Ito's, which stay apart in colour blindness.
inline constexpr std::array<Pen, kMaxLines> kPens = {{
    {"#0072b2", kCircle},
    {"#d55e00", "M-3.4-3.4h6.8v6.8h-6.8z"},
    {"#009e73", "M0-4.8L4.6 3.4H-4.6z"},
    {"#cc79a7", "M0-5L4.4 0L0 5L-4.4 0z"},
    {"#e69f00", "M0 4.8L4.6-3.4H-4.6z"},
    {"#000000", "M-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z"},
    {"#56b4e9", "M0-5.5L1.6-1.9 5.2-1.7 2.5.8 3.2 4.5 0 2.6-3.2 4.5-2.5.8-5.2-1.7-1.6-1.9z"},
}};

/// A generous estimate, since the reader's font is not known.
inline double text_width(std::string_view text) {
  return 7.0 * static_cast<double>(text.size());
}

inline std::string text(double x, double y, std::string_view content, std::string_view anchor,
                        std::string_view colour = kSoftInk, bool bold = false) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}"{}>{}</text>)", x, y,
                     anchor, colour, bold ? R"( font-weight="bold")" : "", escape_xml(content));
}

inline std::string stroke(const std::string& path, std::string_view colour, double width) {
  return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}"/>)", path, colour,
                     width);
}

inline std::string segment(double x1, double y1, double x2, double y2, std::string_view colour,
                           double width = 1) {
  return stroke(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2), colour, width);
}

}  // namespace pds::report
