#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "corpus/fields/quantities.hpp"

namespace pds {

/// A field as a user names it, perhaps with the way to read its values: "date:day-first".
struct FieldRef {
  std::string name;
  /// Empty to have it decided from the values.
  std::string notation;

  /// What follows the last colon is a part of the name, unless it is a notation.
  static FieldRef parse(std::string_view text);
  bool operator==(const FieldRef&) const = default;
};

/// Whether it is what people and programs write for a value that they lack, such as "NA" or "n.d.".
bool says_missing(std::string_view value);

/// Whether a field holds numbers, dates or text, and how they are written. It is decided from all
/// the values, in any order, and is the one place that says what a value means.
class FieldType {
 public:
  enum class Kind : std::uint8_t { kText, kNumber, kDate };

  /// What a value means by each custom that the field may follow; the same twice if that is plain.
  struct Meaning {
    std::array<Extent, 2> by_custom;
    /// False for the likes of "c. 1850", of which only the years are understood.
    bool is_exact = true;
  };

  explicit FieldType(const FieldRef& field);
  /// Takes one document's value into account.
  void add(std::string_view written);

  Kind kind() const;
  /// The notation that, if stated, gives this type.
  std::string_view notation() const;
  /// The notations between which the values leave a choice.
  std::array<std::string_view, 2> customs() const;
  /// Whether the values may be dates in a notation that is not understood, such as 3/15/19 or a
  /// count of days or seconds.
  bool may_hide_dates() const;
  /// The notation that suits the size of the numbers, if they count time.
  std::string_view time_notation() const;

  /// Nothing for text, and for a value that does not fit the type.
  std::optional<Meaning> read(std::string_view written) const;
  /// The same for the value in a condition, where 1920 is a year even among counts of seconds.
  std::optional<Meaning> read_operand(std::string_view value) const;

  /// How the value is shown: "1901" for "1901.0", and a count of seconds as its date.
  std::string spelling(std::string_view value) const;
  /// False if the value is shown as it is, whatever its field's other values are.
  static bool may_respell(std::string_view name, std::string_view value);

 private:
  struct Notation;
  /// How many values are of one kind, and which customs some of them demand.
  struct Tally {
    std::uint64_t values = 0;
    std::array<bool, 2> demands{};

    bool add(const Alternatives& readings);
  };

  friend struct FieldRef;
  static const Notation* notation_named(std::string_view name);
  const Notation& found_notation() const;
  std::optional<Meaning> settle(const Alternatives& readings) const;

  bool is_named_a_time_;
  const Notation* stated_;
  const Notation* notation_;

  std::uint64_t values_ = 0;  ///< But for "NA" and the like.
  Tally numbers_;
  Tally dates_;                      ///< That are no numbers.
  std::uint64_t years_ = 0;          ///< Numbers such as 1901.
  std::uint64_t packed_dates_ = 0;   ///< Numbers such as 19010304.
  std::uint64_t vague_dates_ = 0;    ///< Such as "c. 1850".
  std::uint64_t large_numbers_ = 0;  ///< That could be seconds since 1970.
  long double largest_ = 0;          ///< Of the numbers, without its sign.
  bool are_days_in_milliseconds_ = true;
};

}  // namespace pds
