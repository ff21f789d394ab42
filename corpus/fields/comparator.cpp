#include "corpus/fields/comparator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

using Kind = FieldType::Kind;

Truth verdict_of(bool holds) {
  return holds ? Truth::kYes : Truth::kNo;
}

Extent in_utc(const Extent& time) {
  const long double ahead = 60e6L * time.zone.value_or(0);
  return {time.first - ahead, time.last - ahead};
}

}  // namespace

Comparator::Comparator(const FieldComparison& comparison, const FieldType& type)
    : comparison_(comparison),
      type_(type),
      is_part_(comparison.sign.ends_with('~')),
      is_ordering_(is_any_of(comparison.sign[0], "<>")),
      is_negated_(comparison.sign[0] == '!'),
      lower_value_(is_part_ ? to_lower(comparison.value) : ""),
      operand_(is_part_ ? std::nullopt : type.read_operand(comparison.value)) {}

std::string Comparator::restated(std::string_view notation) const {
  return fmt::format("'{}{}{}'", with_notation(comparison_.field.name, notation), comparison_.sign,
                     comparison_.is_quoted ? in_quotes(comparison_.value) : comparison_.value);
}

std::string Comparator::refusal() const {
  const std::string& name = comparison_.field.name;
  const std::string& value = comparison_.value;
  if (is_part_) return {};
  const auto year = parse_number<int>(value);
  const bool is_date = has_reading(read_date(value)) && !has_reading(read_number(value));
  if (type_.kind() == Kind::kNumber && type_.may_hide_dates() &&
      (is_date || (year >= 1000 && year < 2100))) {
    return fmt::format(
        "the numbers of {} may stand for dates; write {} if they count {}{}", name,
        restated(type_.time_notation()),
        type_.time_notation() == "spreadsheet-days" ? "days from 1900" : "from 1970",
        is_date ? "" : ", or " + restated("as-number") + " if they are plain numbers");
  }
  if (type_.kind() == Kind::kNumber && is_date)
    return fmt::format("{} holds numbers; if they are years, write {}", name, restated("as-date"));
  if (!is_ordering_ || operand_) return {};
  if (type_.kind() != Kind::kText) {
    return fmt::format(
        "{} holds {}, and '{}' is none; write one such as {}, or go by the letters with {}", name,
        type_.kind() == Kind::kDate ? "dates" : "numbers", value,
        type_.kind() == Kind::kDate ? "1920 or 1920-03-15" : "1200 or 0.5", restated("as-text"));
  }
  const bool is_number = has_reading(read_number(value));
  if (!comparison_.field.notation.empty() || !(is_number || is_date || is_digit(value[0])))
    return {};
  if (type_.may_hide_dates()) {
    return fmt::format(
        "most values of {} are not dates with a year of four digits; write them as 1901-03-04",
        name);
  }
  return fmt::format("{} holds text; go by its letters with {}, or by the {} with {}", name,
                     restated("as-text"), is_number ? "number at its start" : "years in it",
                     restated(is_number ? "leading-number" : "as-date"));
}

bool Comparator::needs_witness() const {
  if (comparison_.may_run_on()) return true;
  return !comparison_.is_quoted && !is_part_ && !operand_ &&
         (type_.kind() != Kind::kText || type_.may_hide_dates()) &&
         std::ranges::any_of(comparison_.value, is_digit);
}

bool Comparator::matches_text(std::string_view value) const {
  if (!is_part_) return value == comparison_.value;
  return to_lower(type_.spelling(value)).find(lower_value_) != std::string::npos;
}

Truth Comparator::verdict_by(int custom, const FieldType::Meaning& value) const {
  Extent own = value.by_custom[custom];
  Extent other = operand_.value_or(value).by_custom[custom];
  // Without a zone in the condition, a time counts as it was written.
  if (other.zone) {
    own = in_utc(own);
    other = in_utc(other);
  }
  if (!is_ordering_)
    return verdict_of((own.first >= other.first && own.last <= other.last) != is_negated_);
  const std::string& sign = comparison_.sign;
  const auto holds_at = [&](long double point) {
    return sign == "<"    ? point < other.first
           : sign == "<=" ? point <= other.last
           : sign == ">"  ? point > other.last
                          : point >= other.first;
  };
  return holds_at(own.first) == holds_at(own.last) ? verdict_of(holds_at(own.first))
                                                   : Truth::kUnknown;
}

Truth Comparator::verdict(std::string_view value) const {
  if (is_ordering_ && value.empty()) return Truth::kNo;
  if (!operand_) {
    if (!is_ordering_) return verdict_of(matches_text(value) != is_negated_);
    if (value == comparison_.value) return verdict_of(comparison_.sign.ends_with('='));
    return verdict_of((value < comparison_.value) == (comparison_.sign[0] == '<'));
  }
  if (const auto meaning = type_.read(value)) {
    const Truth first = verdict_by(0, *meaning);
    return first == verdict_by(1, *meaning) ? first : Truth::kUnknown;
  }
  // "n.d." is no date at all, but "18th century" is one that is not understood.
  const bool may_hold =
      !says_missing(value) && type_.notation() != "leading-number" &&
      (is_ordering_ || (type_.kind() == Kind::kDate && std::ranges::any_of(value, is_digit)));
  return may_hold ? Truth::kUnknown : verdict_of(is_negated_);
}

std::string Comparator::doubt(std::string_view value) const {
  const auto meaning = type_.read(value);
  if (meaning && verdict_by(0, *meaning) != verdict_by(1, *meaning)) {
    const auto [first, second] = type_.customs();
    const bool is_own = meaning->by_custom[0] != meaning->by_custom[1];
    return fmt::format("'{}' can be read in two ways; write {} or {}",
                       is_own ? value : comparison_.value, restated(first), restated(second));
  }
  const std::string_view fault = meaning                       ? "lies on both sides of that date"
                                 : type_.kind() == Kind::kDate ? "is not understood as a date"
                                                               : "is not a number";
  return fmt::format(
      "'{}' {}; mend it, or leave such documents out with the further condition '{}!={}'", value,
      fault, with_notation(comparison_.field.name, "as-text"), in_quotes(value));
}

}  // namespace pds
