#include "corpus/counting/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace pds {
namespace {

/// 5 January 1970.
constexpr double kFirstMonday = 4;

std::chrono::year_month_day calendar_day(double day) {
  return std::chrono::sys_days(std::chrono::days(static_cast<std::int64_t>(day)));
}

}  // namespace

FieldSteps::FieldSteps(std::string_view unit, std::size_t width)
    : unit_(unit.empty()      ? Unit::kNumber
            : unit == "year"  ? Unit::kYear
            : unit == "month" ? Unit::kMonth
                              : Unit::kDay),
      width_(static_cast<double>(width)) {}

double FieldSteps::step_of(double place) const {
  if (unit_ == Unit::kDay) {
    place -= kFirstMonday;
  } else if (unit_ != Unit::kNumber) {
    const auto date = calendar_day(place);
    place = static_cast<int>(date.year());
    if (unit_ == Unit::kMonth) place = 12 * place + static_cast<unsigned>(date.month()) - 1;
  }
  return std::floor(place / width_);
}

std::string FieldSteps::spelling(double index) const {
  if (unit_ == Unit::kDay) return iso_date((index + kFirstMonday) * 86400e6L);
  if (unit_ == Unit::kMonth)
    return fmt::format("{:04.0f}-{:02.0f}", std::floor(index / 12), std::fmod(index, 12) + 1);
  // Adding 0 takes the sign from a zero.
  return fmt::format("{:.0f}", index + 0);
}

double FieldSteps::in_years(double index) const {
  using std::chrono::January;
  using std::chrono::sys_days;
  if (unit_ != Unit::kDay) return unit_ == Unit::kMonth ? index / 12 : index;
  const auto date = calendar_day(index + kFirstMonday);
  const auto days_gone = (sys_days(date) - sys_days(date.year() / January / 1)).count();
  return static_cast<int>(date.year()) +
         static_cast<double>(days_gone) / (date.year().is_leap() ? 366 : 365);
}

Division::Part FieldSteps::part(double first_step, double last_step, std::string_view field,
                                bool are_whole) const {
  const double first = first_step * width_;
  const double end = (last_step + 1) * width_;
  const std::string from = spelling(first);
  const std::string last = spelling(end - 1);
  Division::Part made{.from = in_years(first), .to = in_years(end)};
  if (unit_ == Unit::kNumber && !are_whole) {
    made.name = fmt::format("{}–<{}", from, spelling(end));
    made.condition = fmt::format("{0}>={1} and {0}<{2}", field, from, spelling(end));
  } else if (end == first + 1) {
    made.name = from;
    made.condition = fmt::format("{}={}", field, from);
  } else {
    made.name = fmt::format("{}–{}", from, last);
    made.condition = fmt::format("{0}>={1} and {0}<={2}", field, from, last);
  }
  return made;
}

}  // namespace pds
