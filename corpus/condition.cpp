#include "corpus/condition.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <compare>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

std::optional<double> finite_number(std::string_view text) {
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

std::string list_values(std::vector<std::string>& values) {
  constexpr std::size_t kShown = 30;
  constexpr std::size_t kLongestValue = 80;
  std::ranges::sort(values, is_listed_before);
  std::string list;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (at == kShown / 2 && values.size() > kShown) {
      list += ", ...";
      at = values.size() - kShown / 2;
    }
    list += fmt::format("{}'{:.{}}'", at == 0 ? "" : ", ", values[at], kLongestValue);
  }
  return list;
}

std::string_view value_of(const Fields& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
  return found == fields.end() ? std::string_view() : found->second;
}

std::string field_name(std::string_view written) {
  const std::string_view name = trim(written);
  const bool is_column =
      name == "left" || name == "word" || name == "right" || name == "file" || name == "line";
  return is_column ? std::string(name) + '_' : to_nfc(name);
}

Condition Condition::parse(std::string_view text) {
  const std::size_t begin = std::min(text.find_first_of("=!<>"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("=!<>", begin), text.size());
  const std::string_view sign = text.substr(begin, std::min<std::size_t>(end - begin, 2));
  Condition condition;
  condition.text_ = text;
  condition.field_ = field_name(text.substr(0, begin));
  condition.value_ = to_nfc(trim(text.substr(begin + sign.size())));
  condition.number_ = finite_number(condition.value_);
  condition.less_ = sign == "<" || sign == "<=" || sign == "!=";
  condition.greater_ = sign == ">" || sign == ">=" || sign == "!=";
  condition.equal_ = sign == "=" || sign == "==" || sign == "<=" || sign == ">=";
  if (condition.field_.empty() || !(condition.less_ || condition.greater_ || condition.equal_)) {
    throw UsageError(
        "a condition is FIELD=VALUE, or uses !=, <, <=, > or >= (in quotes, for the shell), not "
        "'{}'",
        text);
  }
  return condition;
}

bool Condition::accepts(std::string_view value) const {
  const bool is_ordering = less_ != greater_;
  std::partial_ordering order = value <=> std::string_view(value_);
  if (is_ordering && value.empty()) return false;
  if (number_) {
    auto number = finite_number(value);
    if (!number && is_ordering) {
      number = finite_number(value.substr(0, value.find_first_not_of("0123456789")));
      if (!number) return false;
    }
    // Long identifiers differ in digits that a double does not hold.
    const bool is_rounded = number == number_ && std::abs(*number_) >= 0x1p53;
    if (number && !is_rounded) order = *number <=> *number_;
  }
  if (std::is_eq(order)) return equal_;
  return std::is_lt(order) ? less_ : greater_;
}

std::vector<Condition> parse_conditions(std::span<const std::string> texts) {
  std::vector<Condition> conditions;
  for (const std::string& text : texts) conditions.push_back(Condition::parse(text));
  return conditions;
}

bool is_listed_before(std::string_view a, std::string_view b) {
  return std::pair(finite_number(a).value_or(INFINITY), a) <
         std::pair(finite_number(b).value_or(INFINITY), b);
}

void fail_to_match(std::span<const Condition> conditions,
                   std::vector<std::vector<std::string>> values) {
  std::vector<std::string> tests;
  std::string lists;
  for (std::size_t at = 0; at < conditions.size(); ++at) {
    const std::string& field = conditions[at].field();
    tests.push_back(conditions[at].to_string());
    if (std::ranges::count(conditions.first(at), field, &Condition::field) > 0) continue;
    lists += fmt::format("; the values of {} are {}", field, list_values(values[at]));
  }
  throw Error("no document has {}{}", fmt::join(tests, " and "), lists);
}

void require_fields(std::span<const Condition> conditions, const std::vector<std::string>& fields) {
  for (const Condition& condition : conditions) {
    if (std::ranges::count(fields, condition.field()) > 0) continue;
    throw Error("{}: {}", condition.to_string(), unknown_name("field", condition.field(), fields));
  }
}

}  // namespace pds
