#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/document.hpp"

namespace pds {

/// Empty if there is no such field.
std::string_view value_of(const Fields& fields, std::string_view name);

/// The name under which a field is kept. One that is also a column of the concordance (left, word,
/// right, file, line) gets a final '_'.
std::string field_name(std::string_view written);

/// A test of one field of a document, such as "year>=1990".
class Condition {
 public:
  /// From FIELD=VALUE, or the same with !=, <, <=, > or >=. Throws UsageError for anything else.
  static Condition parse(std::string_view text);

  const std::string& field() const { return field_; }
  /// As it was written.
  const std::string& to_string() const { return text_; }

  /// Whether a document with this value of the field passes. One that lacks the field has the empty
  /// value, which is neither less nor greater than anything. Two numbers compare as numbers. Text
  /// is ordered against a number by the number that it starts with, so that "date<=1900" takes
  /// 1900-12-03 and leaves "NA". Other text compares by its bytes.
  bool accepts(std::string_view value) const;

 private:
  std::string text_;
  std::string field_;
  std::string value_;
  std::optional<double> number_;
  bool less_ = false;
  bool equal_ = false;
  bool greater_ = false;
};

std::vector<Condition> parse_conditions(std::span<const std::string> texts);

/// The order in which to list a field's values: numbers by size, and then text.
bool is_listed_before(std::string_view a, std::string_view b);

/// Sorts them, and gives "'a', 'b', 'c'", without the middle of a long list.
std::string list_values(std::vector<std::string>& values);

/// Throws the Error for conditions that no document meets together. `values` has the distinct
/// values of each condition's field.
[[noreturn]] void fail_to_match(std::span<const Condition> conditions,
                                std::vector<std::vector<std::string>> values);
/// Throws an Error that lists `fields`, unless each condition tests one of them.
void require_fields(std::span<const Condition> conditions, const std::vector<std::string>& fields);

}  // namespace pds
