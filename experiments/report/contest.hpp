#pragma once

#include <optional>
#include <vector>

#include "experiments/report/study.hpp"

namespace pds::report {

/// One method at its best window, on one measure.
struct Entrant {
  const Trial* trial;
  MeasureId id;
  std::optional<double> value;
  std::optional<Interval> interval;
  /// This less the contest's reference.
  std::optional<Difference> difference;
  /// Holm-corrected over the differences of its contest.
  double corrected_p = 1;
  bool leads = false;

  bool significant() const { return difference && corrected_p < 0.05; }
};

/// The methods side by side on one measure. In lexical substitution, each ranker is an entrant.
struct Contest {
  MeasureInfo measure;
  std::vector<Entrant> entrants;
  /// The reference method's first entrant, or the first of all if it has none.
  std::size_t reference = 0;

  const Entrant* find(const Trial& trial) const;
};

/// One for each measure of the study, but a single one for all rankers of a substitution task.
std::vector<Contest> hold_contests(const Study& study);

}  // namespace pds::report
