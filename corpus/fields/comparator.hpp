#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "corpus/fields/condition.hpp"

namespace pds {

/// Makes a comparison by the type of its field. Both must outlive it.
class Comparator {
 public:
  Comparator(const FieldComparison& comparison, const FieldType& type);

  /// Why this type cannot make the comparison, and what to write instead; empty if it can.
  std::string refusal() const;
  /// Whether the comparison makes sense only if some document has just its value, since that looks
  /// like a slip: "party!=Whig or Tory", "date!=3/15/19".
  bool needs_witness() const;

  /// On a document with this value, which is empty if it lacks the field.
  Truth verdict(std::string_view value) const;
  /// Whether the value is the one in the comparison, or for ~ and !~ has it as a part.
  bool matches_text(std::string_view value) const;
  /// Why the verdict on this value is kUnknown, and how to settle it.
  std::string doubt(std::string_view value) const;

 private:
  Truth verdict_by(int custom, const FieldType::Meaning& value) const;
  /// The comparison, with a notation stated.
  std::string restated(std::string_view notation) const;

  const FieldComparison& comparison_;
  const FieldType& type_;
  bool is_part_;
  bool is_ordering_;
  bool is_negated_;
  std::string lower_value_;
  std::optional<FieldType::Meaning> operand_;
};

}  // namespace pds
