#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>

// Numbers and dates as people write them. Each function reads one value by itself; FieldType
// decides which of its readings a field means.
namespace pds {

/// The stretch of an axis that a value covers, both ends included. A number is a point. A date runs
/// from its first microsecond to its last, counted from 1970 by the clock that it was written in.
struct Extent {
  /// A double would not tell identifiers of 19 digits apart.
  long double first = 0;
  long double last = 0;
  /// How many minutes that clock is ahead of UTC, if the value says.
  std::optional<int> zone;

  // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that an ordering is compared with.
  auto operator<=>(const Extent&) const = default;
};

/// What a value means by each of two customs: with a decimal point and with a decimal comma, or
/// with the day first and with the month first. Most values mean the same by both.
using Alternatives = std::array<std::optional<Extent>, 2>;

inline bool has_reading(const Alternatives& value) {
  return value[0] || value[1];
}

/// Removes and returns the bytes at the start of `text` that pass the test.
template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(run.size());
  return run;
}

/// Removes `start`, if `text` has it.
inline bool take_start(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

/// With the digits of every script, and full-width signs, as those of ASCII, which the others read.
std::string with_ascii_digits(std::string_view text);

/// "1901.0", "-2e3", "1,200", "1 200,5". It may have up to 19 digits before its fraction.
Alternatives read_number(std::string_view text);

/// A month or a day, with a year of four digits and perhaps a time: "1901-03", "4/3/1901",
/// "4th March 1901", "1901-03-04T10:00+01:00". A bare number is not read.
Alternatives read_date(std::string_view text);

/// A whole number as a year of up to four digits, or as a date and time written 19010304[1030[00]].
std::optional<Extent> date_of_number(long double number);

/// From the first to the last year that any text names: "c. 1850", "1850s", "1850-55". Nothing for
/// "before 1850" and the like.
std::optional<Extent> read_years(std::string_view text);

/// The year of a date; of other text, such as "October 1869 to March 1870", the lowest one.
std::optional<int> year_in(std::string_view written);

/// The year in which a date starts.
int year_of(const Extent& date);

/// As "1901-03-04", with the time unless it is midnight.
std::string iso_date(long double microseconds);

}  // namespace pds
