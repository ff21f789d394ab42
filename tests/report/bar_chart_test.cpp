#include "report/bar_chart.hpp"

#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace pds::report {
namespace {

/// Of each bar's piece, in the order of drawing.
std::vector<double> numbers_of_boxes(const std::string& svg, const std::string& attribute) {
  std::vector<double> numbers;
  for (auto at = svg.find("<rect"); at != std::string::npos; at = svg.find("<rect", at + 1))
    numbers.push_back(
        std::stod(svg.substr(svg.find(attribute + "=\"", at) + attribute.size() + 2)));
  return numbers;
}

TEST(BarChart, YearsStandAtTheirTruePlaces) {
  const BarChart chart{"Uses of peace",
                       "year",
                       "in a million",
                       {"peace"},
                       {{"1974", 1974, 1975, 1234, {10}},
                        {"1975", 1975, 1976, 56, {20}},
                        {"2015", 2015, 2016, 78, {5}},
                        {.name = "unknown", .count = 9, .values = {500}}}};
  const std::string svg = bar_chart(chart).elements;
  const std::vector<double> x = numbers_of_boxes(svg, " x");
  ASSERT_EQ(x.size(), 3);
  EXPECT_NEAR((x[2] - x[1]) / (x[1] - x[0]), 40, 0.3);
  const std::vector<double> heights = numbers_of_boxes(svg, "height");
  EXPECT_NEAR(heights[1], 4 * heights[2], 0.3);
  for (const char* label :
       {">Uses of peace<", ">year<", ">in a million<", ">1,234<", ">1990<", "unknown (n = 9)"})
    EXPECT_NE(svg.find(label), std::string::npos) << label;
}

TEST(BarChart, NamesLieOneBelowTheOtherAndStayText) {
  const BarChart chart{"Uses",
                       "party",
                       "share",
                       {"a", "b"},
                       {{.name = "<Whig>", .count = 7, .values = {0.25, 0.75}}}};
  const std::string svg = bar_chart(chart).elements;
  const std::vector<double> widths = numbers_of_boxes(svg, "width");
  EXPECT_NEAR(widths.at(1), 3 * widths.at(0), 0.3);
  EXPECT_NE(svg.find(">&lt;Whig&gt;<"), std::string::npos);
  EXPECT_NE(svg.find(">n = 7<"), std::string::npos);
}

}  // namespace
}  // namespace pds::report
