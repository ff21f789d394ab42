#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "eval/statistics.hpp"
#include "experiments/results/results.hpp"

// The scores of cells in one shape, whatever the evaluation.
namespace pds {

/// As results.tsv spells it: VERB, neighbors, P@5.
struct MeasureId {
  std::string pos;
  std::string task;
  std::string metric;
  bool operator==(const MeasureId&) const = default;
};

enum class MeasureKind { kPrecision, kCorrelation, kSubstitution };

/// One score of one cell, with the items that it is made of.
struct Measure {
  MeasureId id;
  MeasureKind kind;
  /// Identifies the items. Only measures that share it can be paired.
  std::uint64_t items = 0;
  /// Of a mean: each item's value.
  std::vector<double> values;
  /// Of a correlation.
  Ranks gold;
  Ranks ranks;

  /// None for a correlation that is undefined.
  std::optional<double> value() const;
  /// How many items count.
  std::size_t size() const;
};

std::vector<Measure> measures_of(const Scores& scores);

/// The same measure from each seed of one method and window; all share their `items`.
using Runs = std::vector<const Measure*>;

/// The mean over the seeds, if it is defined for all.
std::optional<double> mean_value(const Runs& runs);
/// The standard deviation over the seeds.
std::optional<double> spread(const Runs& runs);
/// The bootstrap interval of `mean_value`, from resampling the items.
std::optional<Interval> interval(const Runs& runs);
/// `runs` less `other`: a paired t-test for means, a bootstrap test for correlations. None if they
/// are not of the same items.
std::optional<Difference> difference(const Runs& runs, const Runs& other);

}  // namespace pds
