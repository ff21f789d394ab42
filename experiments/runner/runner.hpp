#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/runtime.hpp"
#include "report/results/results.hpp"
#include "thesaurus/builder/job_plan.hpp"

namespace pds {

struct RunOptions {
  /// The results folder; empty for runs/NAME.
  std::filesystem::path out;
  /// Changes to the file, as "a.b=value".
  std::vector<std::string> set;
  /// The cells to compute, as "pds" or "pds:4"; empty for all.
  std::vector<std::string> only;
  /// Whether to use the stage cache. Finished cells are kept either way.
  bool cache = true;
};

struct RunOutcome {
  std::filesystem::path folder;
  /// All that the folder holds, from this run or earlier ones.
  Results results;
};

/// Checks the whole experiment, computes the cells that are not done, and writes the report.
RunOutcome run_experiment(const std::filesystem::path& file, const RunOptions& options,
                          const Runtime& runtime);

struct PlannedStage {
  /// "corpus", or the name of a cell.
  std::string name;
  /// "cached", "to compute", or "outdated" for a cell that will be computed again.
  std::string state;
  /// About the fewest bytes that the whole process needs for it.
  std::uint64_t memory;
};

/// Checks the whole experiment and tells what `run_experiment` would do. Writes nothing.
std::vector<PlannedStage> plan_experiment(const std::filesystem::path& file,
                                          const RunOptions& options, const Runtime& runtime);

/// The work that is missing from an experiment, in the stages corpus, models, cells and report. It
/// has no tasks if every cell is done. Writes nothing.
JobPlan plan_experiment_tasks(const std::filesystem::path& file, const RunOptions& options,
                              const Runtime& runtime);
/// Does one task of that plan. The report's throws, once it is written, if a cell is missing.
void run_experiment_task(const std::filesystem::path& file, const RunOptions& options,
                         std::string_view task, const Runtime& runtime);

/// Writes the report of the cells in a folder; `against` is `write_report`'s. Without a cell it
/// throws, and leaves an earlier report as it is.
Results assemble_report(const std::filesystem::path& folder, std::string_view against = "");

}  // namespace pds
