#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/quantities.hpp"

namespace pds {
namespace {

constexpr std::int64_t kSecond = 1'000'000;
constexpr std::int64_t kMinute = 60 * kSecond;
constexpr std::int64_t kDay = 1440 * kMinute;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch.
constexpr std::string_view kMonthNames[] = {
    " january januar jänner janvier enero gennaio janeiro januari",
    " february februar février febrero febbraio fevereiro februari",
    " march märz mrz mars marzo março maart mrt",
    " april avril abril aprile",
    " may mai mayo maggio maio mei",
    " june juni juin junio giugno junho",
    " july juli juillet julio luglio julho",
    " august août agosto augustus",
    " september septembre septiembre settembre setembro",
    " october oktober octobre octubre ottobre outubro",
    " november novembre noviembre novembro",
    " december dezember décembre diciembre dicembre dezembro"};

/// Whether `word` is one of `names`, or three letters or more of the start of one.
bool starts_one_of(std::string_view word, std::string_view names) {
  return word.size() >= 3 && names.find(' ' + std::string(word)) != std::string_view::npos;
}

/// From 1, or 0 if the word names no one month.
int month_named(std::string_view word) {
  const auto has = [&](std::string_view names) { return starts_one_of(word, names); };
  if (std::ranges::count_if(kMonthNames, has) != 1) return 0;
  return static_cast<int>(std::ranges::find_if(kMonthNames, has) - kMonthNames) + 1;
}

bool is_filler_in_date(std::string_view word) {
  return is_any_of(word, {"t", "st", "nd", "rd", "th", "er", "of", "the", "de", "at", "年", "月",
                          "日"}) ||
         starts_one_of(word, " monday tuesday wednesday thursday friday saturday sunday");
}

bool is_word_byte(char c) {
  return is_letter(c) || !is_ascii(c);
}

/// -1 unless they are one to `most` digits.
int number_of(std::string_view digits, std::size_t most) {
  return digits.size() > most ? -1 : parse_number<int>(digits).value_or(-1);
}

/// A month or a day of 0 stands for all of them.
std::optional<Extent> days_of(int year, int month = 0, int day = 0) {
  namespace chrono = std::chrono;
  if (month < 0 || month > 12 || day < 0 || day > 31 || (month == 0 && day > 0))
    return std::nullopt;
  const auto first = chrono::year(year) / std::max(month, 1) / std::max(day, 1);
  if (!first.ok()) return std::nullopt;
  const auto start = chrono::sys_days(first);
  const auto end = day > 0 ? start + chrono::days(1)
                           : chrono::sys_days(first + chrono::months(month > 0 ? 1 : 12));
  const auto microseconds = [](chrono::sys_days time) {
    return static_cast<long double>(time.time_since_epoch().count()) * kDay;
  };
  return Extent{microseconds(start), microseconds(end) - 1};
}

/// "z", "utc", "+01:00", "gmt-0500". A name such as "est" means several zones, so it gives none.
std::optional<int> take_zone(std::string_view& text) {
  take_while(text, is_blank);
  std::optional<int> zone;
  if (is_any_of(take_while(text, is_letter), {"z", "utc", "gmt"})) zone = 0;
  if (!text.starts_with('+') && !text.starts_with('-')) return zone;
  std::string_view rest = text.substr(1);
  std::string digits(take_while(rest, is_digit));
  if (digits.size() <= 2) digits += take_start(rest, ":") ? take_while(rest, is_digit) : "00";
  const int offset = number_of(digits, 4);
  if (offset < 0) return zone;
  zone = (text[0] == '-' ? -1 : 1) * (offset / 100 * 60 + offset % 100);
  text = rest;
  return zone;
}

/// Removes "10:30", "10:30:15.5 pm +01:00" or the like, and gives its part of a day.
std::optional<Extent> take_time(std::string_view& text) {
  int hour = number_of(take_while(text, is_digit), 2);
  take_start(text, ":");
  const int minute = number_of(take_while(text, is_digit), 2);
  std::int64_t length = kMinute;
  std::int64_t within = 0;
  if (take_start(text, ":")) {
    length = kSecond;
    within = number_of(take_while(text, is_digit), 2) * kSecond;
    if (take_start(text, ".")) {
      for (const char digit : take_while(text, is_digit).substr(0, 6))
        within += (digit - '0') * (length /= 10);
    }
  }
  take_while(text, is_blank);
  if (take_start(text, "am") || take_start(text, "a.m.")) hour %= 12;
  if (take_start(text, "pm") || take_start(text, "p.m.")) hour = hour % 12 + 12;
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || within < 0 || within > kMinute)
    return std::nullopt;
  const auto start = static_cast<long double>((hour * 60 + minute) * kMinute + within);
  return Extent{start, start + length - 1, take_zone(text)};
}

/// A date without a time, in lower case.
Alternatives read_days(std::string_view text) {
  const int era = take_start(text, "-") ? -1 : 1;
  std::optional<int> year;
  bool is_year_first = false;
  int month = 0;
  std::vector<int> others;
  while (!text.empty()) {
    if (const std::string_view digits = take_while(text, is_digit); digits.size() == 4 && !year) {
      year = era * number_of(digits, 4);
      is_year_first = others.empty();
    } else if (!digits.empty()) {
      others.push_back(number_of(digits, 2));
    } else if (const std::string_view word = take_while(text, is_word_byte); !word.empty()) {
      if (is_filler_in_date(word)) continue;
      if (month > 0) return {};
      month = month_named(word);
      if (month == 0) return {};
    } else if (take_while(text, [](char c) { return is_any_of(c, " ,./-"); }).empty()) {
      return {};
    }
  }
  if (month > 0) others.insert(others.begin(), month);
  if (!year || others.empty() || others.size() > 2) return {};
  const bool is_ordered = month > 0 || is_year_first || others.size() == 1;
  others.resize(2);
  const std::optional<Extent> month_first = days_of(*year, others[0], others[1]);
  return {is_ordered ? month_first : days_of(*year, others[1], others[0]), month_first};
}

/// The lowest and the highest year that the text names.
std::optional<std::pair<int, int>> years_named(std::string_view text) {
  std::optional<std::pair<int, int>> years;
  while (!text.empty()) {
    // The four digits of a time zone, as in +0100, are no year.
    const bool is_zone = take_while(text, [](char c) { return !is_digit(c); }).ends_with('+');
    const int year = number_of(take_while(text, is_digit), 4);
    if (is_zone || year < 1000 || year > 2099) continue;
    int last = year;
    if (text.starts_with('s') || text.starts_with("'s") || text.starts_with("er")) {
      last += year % 100 == 0 ? 99 : year % 10 == 0 ? 9 : 0;
    } else if (std::string_view rest = text;
               take_start(rest, "-") || take_start(rest, "/") || take_start(rest, "\u2013")) {
      const int end = number_of(take_while(rest, is_digit), 2);
      if (end > 12 || rest.empty()) last = std::max(year, year / 100 * 100 + end);
    }
    years = years ? std::pair(std::min(years->first, year), std::max(years->second, last))
                  : std::pair(year, last);
  }
  return years;
}

std::chrono::year_month_day day_at(long double microseconds) {
  return std::chrono::sys_days(std::chrono::days(std::llround(std::floor(microseconds / kDay))));
}

}  // namespace

Alternatives read_date(std::string_view text) {
  constexpr std::size_t kLongest = 64;
  if (text.size() > kLongest) return {};
  std::string lower = to_lower(text);
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    for (std::size_t at = 0; (at = lower.find(space)) != std::string::npos;)
      lower.replace(at, space.size(), " ");
  }
  std::size_t start = lower.find(':');
  if (start == std::string::npos) return read_days(lower);
  while (start > 0 && is_digit(lower[start - 1])) --start;
  std::string_view rest = std::string_view(lower).substr(start);
  const std::optional<Extent> time = take_time(rest);
  if (!time) return {};
  // The year may follow the time, as in "Fri Mar 15 10:00:00 2019".
  Alternatives readings = read_days(lower.substr(0, start).append(rest));
  for (std::optional<Extent>& day : readings) {
    if (!day || day->last - day->first >= kDay) {
      day.reset();
    } else {
      day = Extent{day->first + time->first, day->first + time->last, time->zone};
    }
  }
  return readings;
}

std::optional<Extent> date_of_number(long double number) {
  if (number != std::floor(number) || number <= -1e4 || number >= 1e14) return std::nullopt;
  if (number < 1e4) return days_of(static_cast<int>(number));
  const std::string digits = std::to_string(static_cast<std::int64_t>(number));
  const auto two = [&](std::size_t at) { return digits.substr(at, 2); };
  if (digits.size() < 8 || digits.size() == 10 || digits.size() % 2 != 0 || two(0) > "20" ||
      two(4) == "00" || two(6) == "00")
    return std::nullopt;
  std::string text = fmt::format("{}-{}-{}", digits.substr(0, 4), two(4), two(6));
  for (std::size_t at = 8; at < digits.size(); at += 2) text += (at == 8 ? " " : ":") + two(at);
  return read_date(text)[0];
}

std::optional<Extent> read_years(std::string_view text) {
  const auto years = years_named(text);
  if (!years || text.find_first_of("<>") != std::string_view::npos) return std::nullopt;
  const std::string lower = to_lower(text);
  for (std::string_view rest = lower; !rest.empty();) {
    take_while(rest, [](char c) { return !is_word_byte(c); });
    if (is_any_of(take_while(rest, is_word_byte),
                  {"before", "after", "bef", "aft", "pre", "post", "ante", "since", "until", "vor",
                   "nach", "avant", "après", "bc", "bce", "b", "chr"}))
      return std::nullopt;
  }
  return Extent{days_of(years->first).value_or(Extent()).first,
                days_of(years->second).value_or(Extent()).last};
}

std::optional<int> year_in(std::string_view written) {
  const std::string date = with_ascii_digits(written);
  const auto number = read_number(date)[0];
  for (const auto& reading :
       number ? Alternatives{date_of_number(number->first)} : read_date(date)) {
    if (reading) return year_of(*reading);
  }
  const auto years = years_named(date);
  return years ? std::optional(years->first) : std::nullopt;
}

int year_of(const Extent& date) {
  return static_cast<int>(day_at(date.first).year());
}

std::string iso_date(long double microseconds) {
  const auto day = day_at(microseconds);
  std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                  static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
  const std::int64_t time = (std::llround(microseconds) % kDay + kDay) % kDay;
  if (time == 0) return text;
  text += fmt::format("T{:02}:{:02}:{:02}.{:06}", time / kMinute / 60, time / kMinute % 60,
                      time / kSecond % 60, time % kSecond);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace pds
