#pragma once

#include <filesystem>
#include <vector>

#include "base/runtime.hpp"
#include "experiments/runner/experiment.hpp"

namespace pds {

/// runs/NAME.
std::filesystem::path default_results_folder(const Experiment& experiment);

/// Throws unless `folder` is absent, empty or an earlier run's of this experiment, and lies apart
/// from the experiment's inputs.
void check_results_folder(const std::filesystem::path& folder, const Experiment& experiment);

/// The cells of a results folder. One that no longer belongs is moved to outdated/, and comes back
/// if the settings and inputs that made it do.
class CellStore {
 public:
  enum class State { kMissing, kOutdated, kDone };

  /// Reads the cells and changes nothing.
  explicit CellStore(std::filesystem::path folder);

  bool empty() const { return entries_.empty(); }
  /// `blank` is a cell with all but its results, here and below.
  /// Null if there is none.
  const Cell* cell(const CellId& id) const { return find(id) ? &find(id)->cell : nullptr; }
  State state_of(const Cell& blank) const;
  /// Whether `tidy` would set aside a sound cell.
  bool holds_others(const std::vector<Cell>& blanks) const;
  /// Sets aside what is damaged, what is of another corpus or other evaluations, and what has the
  /// name of one of `blanks` but other settings. Cells that differ only in their code stay.
  void tidy(const std::vector<Cell>& blanks, Observer& observer);
  /// Writes a cell, over the one that other code computed from the same settings, if any. Else,
  /// with `aside`, it goes where a later `tidy` will take it from.
  void put(const Cell& cell, bool aside) const;

 private:
  struct Entry {
    std::filesystem::path file;
    Cell cell;
  };

  const Entry* find(const CellId& id) const;
  std::filesystem::path outdated_path(const Cell& cell) const;
  std::optional<Cell> find_outdated(const Cell& blank) const;

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  /// Each with what is wrong.
  std::vector<std::pair<std::filesystem::path, std::string>> damaged_;
};

}  // namespace pds
