#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/store/documents.hpp"

namespace pds {

/// The distinct values of a field, each in one spelling: numbers and dates in their order, and then
/// text.
struct FieldValues {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Value {
    std::string text;
    std::uint64_t documents = 0;
    /// The number, or the year of the date; nothing for text.
    std::optional<double> place;
    /// Whether it is a number or a date that a condition can compare with.
    bool is_exact = false;
  };

  std::vector<Value> values;
  /// The place in `values` of each document's value, or kNone.
  std::vector<std::uint32_t> of_document;
  /// If the order depends on how the values are read, a message that tells how to settle it.
  std::string doubt;
};

/// Throws an Error that lists the fields if there is no such one.
FieldValues values_of(const Documents& documents, const FieldRef& field);

/// "; the values of year are '1901', '1950'", for each field that the conditions test.
std::string values_tested(const Documents& documents, std::span<const Condition> conditions);

}  // namespace pds
