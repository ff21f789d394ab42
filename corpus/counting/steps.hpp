#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "corpus/counting/division.hpp"

namespace pds {

/// Equal ranges of a field's numbers or dates. They start at multiples of their width: decades at
/// 1900, quarters in January, and weeks on a Monday.
class FieldSteps {
 public:
  /// `unit` is one of `date_units`, or empty for numbers.
  FieldSteps(std::string_view unit, std::size_t width);

  /// The step that holds a number, or a day as in FieldTable::Reach.
  double step_of(double place) const;
  /// That of some steps in a row. `field` is as a condition names it, and `are_whole` tells whether
  /// all the numbers are.
  Division::Part part(double first_step, double last_step, std::string_view field,
                      bool are_whole) const;

 private:
  enum class Unit : std::uint8_t { kNumber, kYear, kMonth, kDay };

  /// Of a year, month or day, by its number.
  std::string spelling(double index) const;
  double in_years(double index) const;

  Unit unit_;
  double width_;
};

}  // namespace pds
