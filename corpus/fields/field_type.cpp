#include "corpus/fields/field_type.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/names.hpp"

namespace pds {
namespace {

/// Seconds since 1970 are this many from 1973 on.
constexpr long double kLargeNumber = 1e8;

/// "1901" for "1901.00"; other text as it is.
std::string_view without_zero_fraction(std::string_view value) {
  const std::size_t point = value.find_last_not_of('0');
  const bool has_one = point != std::string_view::npos && point > 0 && point + 1 < value.size() &&
                       value[point] == '.';
  return has_one ? value.substr(0, point) : value;
}

/// Of "1,200 pages", "£30" and "1790-Washington"; of "1901.03.04", its first digits.
Alternatives leading_number(std::string_view value) {
  for (const std::string_view currency : {"$", "£", "€", "¥"}) take_start(value, currency);
  value = trim(value);
  std::string_view run = value.substr(0, value.find_first_not_of("0123456789.,"));
  const Alternatives whole = read_number(run.substr(0, run.find_last_not_of(".,") + 1));
  return has_reading(whole) ? whole : read_number(take_while(run, is_digit));
}

}  // namespace

bool says_missing(std::string_view value) {
  constexpr std::size_t kLongest = 24;
  // A spreadsheet's errors, as in #DIV/0! and #NAME?
  if (value.starts_with('#') && is_any_of(value.back(), "!?")) return true;
  if (value.size() > kLongest || std::ranges::any_of(value, is_digit)) return false;
  std::string letters;
  for (const char c : value) {
    if (is_letter(c) || !is_ascii(c)) letters += to_ascii_lower(c);
  }
  return is_any_of(letters, {"", "na", "nan", "nat", "nd", "sd", "oj", "null", "none", "nodate",
                             "unknown", "notknown", "undated", "missing", "tbd", "unbekannt",
                             "inconnu", "\u2013", "\u2014"});
}

struct FieldType::Notation {
  std::string_view name;
  Kind kind;
  /// Which of a value's two readings counts.
  std::optional<int> custom;
  /// If numbers count time, the microseconds in one.
  long double unit = 0;
  /// The number that stands for the start of 1970.
  int start = 0;
};

const FieldType::Notation* FieldType::notation_named(std::string_view name) {
  static constexpr Notation kNotations[] = {{"as-text", Kind::kText},
                                            {"as-number", Kind::kNumber},
                                            {"decimal-point", Kind::kNumber, 0},
                                            {"decimal-comma", Kind::kNumber, 1},
                                            {"leading-number", Kind::kNumber, 0},
                                            {"as-date", Kind::kDate},
                                            {"day-first", Kind::kDate, 0},
                                            {"month-first", Kind::kDate, 1},
                                            {"spreadsheet-days", Kind::kDate, {}, 86'400e6, 25'569},
                                            {"seconds", Kind::kDate, {}, 1e6},
                                            {"milliseconds", Kind::kDate, {}, 1e3},
                                            {"microseconds", Kind::kDate, {}, 1},
                                            {"nanoseconds", Kind::kDate, {}, 1e-3L}};
  const auto* found = std::ranges::find(kNotations, name, &Notation::name);
  return found == std::end(kNotations) ? nullptr : found;
}

FieldRef FieldRef::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view end = colon == std::string_view::npos ? "" : trim(text.substr(colon + 1));
  if (FieldType::notation_named(end) == nullptr) return {std::string(trim(text))};
  return {std::string(trim(text.substr(0, colon))), std::string(end)};
}

bool FieldType::Tally::add(const Alternatives& readings) {
  if (!readings[0] && !readings[1]) return false;
  ++values;
  if (!readings[0] || !readings[1]) demands[readings[0] ? 0 : 1] = true;
  return true;
}

FieldType::FieldType(const FieldRef& field)
    : is_named_a_time_(names_a_time(field.name)), stated_(notation_named(field.notation)) {
  notation_ = &found_notation();
}

void FieldType::add(std::string_view written) {
  const std::string value = with_ascii_digits(written);
  if (says_missing(value)) return;
  const bool has_digit = std::ranges::any_of(value, is_digit);
  ++values_;
  if (const Alternatives number = has_digit ? read_number(value) : Alternatives();
      numbers_.add(number)) {
    // "1,200" is no year.
    const long double whole =
        number[0] && (!number[1] || number[0] == number[1]) ? number[0]->first : 0.5;
    if (whole >= 1000 && date_of_number(whole)) ++(whole < 1e4 ? years_ : packed_dates_);
    large_numbers_ += std::abs(whole) >= kLargeNumber ? 1 : 0;
    largest_ = std::max(largest_, std::abs(whole));
    are_days_in_milliseconds_ = are_days_in_milliseconds_ && std::fmod(whole, 86'400'000.0L) == 0;
  } else if (has_digit && !dates_.add(read_date(value)) && read_years(value)) {
    ++vague_dates_;
  }
  notation_ = &found_notation();
}

const FieldType::Notation& FieldType::found_notation() const {
  const auto by_custom = [](const Tally& tally, std::string_view either, std::string_view first,
                            std::string_view second) -> const Notation& {
    const auto [needs_first, needs_second] = tally.demands;
    return *notation_named(needs_first == needs_second ? either : needs_first ? first : second);
  };
  const auto number = [&]() -> const Notation& {
    return by_custom(numbers_, "as-number", "decimal-point", "decimal-comma");
  };
  const auto date = [&]() -> const Notation& {
    if (2 * large_numbers_ <= numbers_.values || packed_dates_ >= large_numbers_)
      return by_custom(dates_, "as-date", "day-first", "month-first");
    return *notation_named(time_notation());
  };
  if (stated_ != nullptr)
    return stated_->name == "as-number" ? number() : stated_->name == "as-date" ? date() : *stated_;

  const auto is_half = [&](std::uint64_t count) { return count > 0 && 2 * count >= values_; };
  const std::uint64_t plain_dates = dates_.values + years_ + packed_dates_;
  const std::uint64_t dates = plain_dates + vague_dates_;
  if (is_named_a_time_ && (is_half(large_numbers_) || (is_half(dates) && dates >= numbers_.values)))
    return date();
  // Years alone may as well be counts, and "Report 2020" is a title.
  if (is_half(plain_dates) && dates >= numbers_.values && dates > years_) return date();
  return is_half(numbers_.values) ? number() : *notation_named("as-text");
}

FieldType::Kind FieldType::kind() const {
  return notation_->kind;
}

std::string_view FieldType::notation() const {
  return notation_->name;
}

std::array<std::string_view, 2> FieldType::customs() const {
  if (kind() == Kind::kDate) return {"day-first", "month-first"};
  return {"decimal-point", "decimal-comma"};
}

std::string_view FieldType::time_notation() const {
  // The coarsest unit that leaves all the dates within a few centuries of 1970.
  if (largest_ < kLargeNumber) return "spreadsheet-days";
  if (largest_ < 1e10 && !are_days_in_milliseconds_) return "seconds";
  return largest_ < 1e14 ? "milliseconds" : largest_ < 1e17 ? "microseconds" : "nanoseconds";
}

bool FieldType::may_hide_dates() const {
  if (stated_ != nullptr || kind() == Kind::kDate) return false;
  if (kind() == Kind::kText) return is_named_a_time_;
  return 2 * large_numbers_ > values_ || (is_named_a_time_ && largest_ >= 1e4);
}

std::optional<FieldType::Meaning> FieldType::settle(const Alternatives& readings) const {
  const auto& [first, second] = readings;
  if (first && second && !notation_->custom) return Meaning{{*first, *second}};
  const std::optional<Extent>& chosen =
      !first || (second && notation_->custom == 1) ? second : first;
  return chosen ? std::optional(Meaning{{*chosen, *chosen}}) : std::nullopt;
}

std::optional<FieldType::Meaning> FieldType::read(std::string_view written) const {
  if (kind() == Kind::kText) return std::nullopt;
  const std::string value = with_ascii_digits(written);
  const Alternatives number = read_number(value);
  if (kind() == Kind::kNumber) {
    return settle(number[0] || notation_->name != "leading-number" ? number
                                                                   : leading_number(value));
  }
  if (number[0] && notation_->unit > 0) {
    const long double time = std::round((number[0]->first - notation_->start) * notation_->unit);
    constexpr long double kEightThousandYears = 2.5e17;
    return std::abs(time) < kEightThousandYears ? settle({Extent{time, time}}) : std::nullopt;
  }
  if (number[0]) return settle({date_of_number(number[0]->first)});
  if (const auto date = settle(read_date(value))) return date;
  const std::optional<Extent> years = read_years(value);
  return years ? std::optional(Meaning{{*years, *years}, false}) : std::nullopt;
}

std::optional<FieldType::Meaning> FieldType::read_operand(std::string_view value) const {
  const Alternatives number = read_number(with_ascii_digits(value));
  if (kind() == Kind::kNumber) return settle(number);
  if (kind() == Kind::kDate && number[0] && std::abs(number[0]->first) < kLargeNumber)
    return settle({date_of_number(number[0]->first)});
  const std::optional<Meaning> meaning = read(value);
  return meaning && meaning->is_exact ? meaning : std::nullopt;
}

std::string FieldType::spelling(std::string_view value) const {
  const std::string_view shorter = without_zero_fraction(value);
  if (notation_->unit == 0 && shorter == value) return std::string(value);
  const std::optional<Meaning> meaning = read(value);
  if (!meaning || !read_number(value)[0]) return std::string(value);
  if (notation_->unit > 0) return iso_date(meaning->by_custom[0].first);
  // "1.000" may be a thousand.
  const std::optional<Meaning> of_shorter = read(shorter);
  return std::string(of_shorter && of_shorter->by_custom == meaning->by_custom ? shorter : value);
}

bool FieldType::may_respell(std::string_view name, std::string_view value) {
  if (without_zero_fraction(value) != value) return true;
  return value.size() != 4 && parse_number<double>(value) && names_a_time(name);
}

}  // namespace pds
