#pragma once

#include <optional>
#include <vector>

#include "report/study.hpp"

namespace pds::report {

/// One method at its best window, on one measure.
struct SystemScore {
  const Configuration* config;
  MeasureId id;
  std::optional<double> value;
  std::optional<Interval> interval;
  /// This less the comparison's reference.
  std::optional<Difference> difference;
  /// Holm-corrected over the differences of its comparison.
  double corrected_p = 1;
  bool leads = false;

  Runs runs() const { return config->runs(id); }
  bool significant() const { return difference && corrected_p < 0.05; }
};

/// The methods side by side on one measure. In lexical substitution, each ranker has a score.
struct Comparison {
  MeasureInfo measure;
  std::vector<SystemScore> scores;
  /// The reference method's first score, or the first of all if it has none.
  std::size_t reference = 0;

  const SystemScore* find(const Configuration& config) const;
};

/// One for each measure of the study, but a single one for all rankers of a substitution task.
std::vector<Comparison> compare_methods(const Study& study);

}  // namespace pds::report
