#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/fields/field_values.hpp"
#include "corpus/search/corpus_part.hpp"

namespace pds {

/// All that is needed to divide a corpus by one field. It reads every document, so keep it.
struct FieldTable {
  /// A number twice, or a date's first and last day, counted from 1970.
  using Reach = std::array<double, 2>;

  /// Throws an Error that lists the fields if there is no such one.
  FieldTable(const Documents& documents, const FieldRef& named);

  FieldRef field;
  FieldType type;
  FieldValues values;
  /// Of each value that is a number or a date, by each custom of reading it.
  std::vector<std::optional<std::array<Reach, 2>>> reaches;
};

struct DivisionRule {
  /// The width of a part. Without one, each number is a part, or each unit of the dates; if that
  /// makes over `most_ranges`, there are so many equal ranges from the first to the last.
  std::optional<std::size_t> step;
  /// For dates: "year", "month" or "day". If empty, it is years, unless there is no step and the
  /// dates lie close together.
  std::string unit;
  /// The only parts to give, by their names or by values in them.
  std::vector<std::string> values;
  /// Of the values that are text, those with the most uses. The rest make one part.
  std::size_t most_values = 20;
  std::size_t most_ranges = 400;
};

/// Documents in parts that do not overlap, none of them empty. Numbers and dates come first, in
/// their order; then text, "(others)", and "(none)" for the documents that lack the field.
struct Division {
  static constexpr std::uint32_t kInNone = UINT32_MAX;

  struct Part {
    std::string name;
    /// Selects it among the documents that were divided.
    std::string condition;
    /// From the one up to, but without, the other. Dates are in years and their fractions.
    std::optional<double> from;
    std::optional<double> to;
  };

  std::vector<Part> parts;
  /// By document.
  std::vector<std::uint32_t> part_of;
  /// If the parts are steps.
  std::optional<std::size_t> step;
  std::string unit;
};

const std::vector<std::string>& date_units();

/// `uses` has a count for each document of the corpus.
Division divide(const CorpusPart& documents, const FieldTable& table, const DivisionRule& rule,
                std::span<const std::uint32_t> uses);

}  // namespace pds
