#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/fields/field_type.hpp"

namespace pds {

/// In this order, "and" is the least of two verdicts and "or" the greatest.
enum class Truth : std::uint8_t { kNo, kUnknown, kYes };

/// A test of one field, such as "year>=1990".
struct FieldComparison {
  FieldRef field;
  /// One of = != < <= > >= ~ !~
  std::string sign;
  std::string value;
  bool is_quoted = false;
  /// As it was written.
  std::string text;

  /// Whether the value has no quotes, and looks as if it held more of the condition, or curly ones.
  bool may_run_on() const;
};

/// Comparisons joined by "and" and "or", with parentheses.
class Condition {
 public:
  static constexpr int kMaxDepth = 100;

  /// Throws UsageError unless all the text is understood.
  static Condition parse(std::string_view text);

  /// As it was written.
  const std::string& to_string() const { return text_; }
  const std::vector<FieldComparison>& comparisons() const { return comparisons_; }

  /// Gives a comparison's verdict on each of some documents.
  using Judge = std::function<std::vector<Truth>(const FieldComparison&)>;
  /// The condition's verdicts on those documents.
  std::vector<Truth> verdicts(const Judge& judge) const;

 private:
  class Parser;
  enum class Step : std::uint8_t { kCompare, kAnd, kOr };

  std::string text_;
  std::vector<FieldComparison> comparisons_;
  std::vector<Step> steps_;  ///< In postfix order; each kCompare takes the next comparison.
};

std::vector<Condition> parse_conditions(std::span<const std::string> texts);

/// Throws an Error that lists `names`, unless the conditions test only those fields.
void require_fields(std::span<const Condition> conditions, const std::vector<std::string>& names);

/// Whether the text has a sign of comparison, and so is meant as a condition.
bool is_condition(std::string_view text);

/// One condition that means all of these.
std::string conjunction_of(std::span<const std::string> texts);

/// As a condition takes a value: in double quotes, with those inside doubled.
std::string in_quotes(std::string_view text);
/// As a condition takes a field's name, with a notation: date:day-first, "a=b":text.
std::string with_notation(std::string_view name, std::string_view notation);

}  // namespace pds
