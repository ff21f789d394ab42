#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/scores.hpp"
#include "report/results/results.hpp"

namespace pds::report {

/// One method at one window: a cell for each seed.
struct Configuration {
  std::string method;
  std::optional<int> window;
  std::vector<const Cell*> cells;
  /// A correlation is on the items that all the methods cover, so that any two can be compared.
  std::vector<Measure> measures;
  /// Those correlations on all the items that this one covers, where that is more.
  std::vector<Measure> on_own_items;

  /// Empty if the cells lack the measure.
  Runs runs(const MeasureId& id) const;
  /// Likewise, of `on_own_items`.
  Runs own_runs(const MeasureId& id) const;
  /// Such methods are shown apart from those that had only the corpus.
  bool saw_other_text() const;
  /// The method's name, with a dagger if it saw other text.
  std::string marked_name() const { return saw_other_text() ? method + " †" : method; }
  /// "pds W-4"
  std::string label() const;
};

struct Method {
  std::string name;
  /// By rising window.
  std::vector<Configuration> configs;
  std::size_t best_index = 0;
  /// The experiment runs it at several windows.
  bool has_curve = false;

  const Configuration& best() const { return configs[best_index]; }
  /// Of every window and seed.
  std::vector<const Cell*> cells() const;
};

struct MeasureInfo {
  MeasureId id;
  MeasureKind kind;
};

/// The cells of an experiment, put in order. It points into `results`.
class Study {
 public:
  /// `against` names the reference method; by default it is "pds", else the first of that type,
  /// else the first.
  explicit Study(const Results& results, std::string_view against = "");

  const Results& results() const { return results_; }
  /// Those that have a cell, in the experiment's order; those that saw other text come last.
  const std::vector<Method>& methods() const { return methods_; }
  const std::vector<MeasureInfo>& measures() const { return measures_; }
  /// P@5 (or the nearest rank that there is) of each WordNet task, and the first measure of each
  /// other task but lexical substitution.
  std::vector<MeasureInfo> headline_measures() const;
  /// What a reader must know before trusting the figures: missing cells, mixed corpora.
  std::vector<std::string> caveats() const;

  // These two need at least one method.
  const Method& reference() const { return methods_[reference_]; }
  /// What picks each method's best window: verb neighbour P@5, if it is there.
  const MeasureId& criterion() const { return criterion_; }

 private:
  void add_cell(const Cell& cell);
  void keep_common_items(const MeasureId& id);
  void choose_best_windows();
  void choose_reference(std::string_view against);

  const Results& results_;
  std::vector<Method> methods_;
  std::vector<MeasureInfo> measures_;
  /// Cells that cannot be averaged with the other seeds.
  std::vector<CellId> left_out_;
  std::size_t reference_ = 0;
  MeasureId criterion_;
};

}  // namespace pds::report
