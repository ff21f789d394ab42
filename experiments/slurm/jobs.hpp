#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "thesaurus/builder/job_plan.hpp"

// A plan as Slurm's job arrays. Users' text reaches a script only as quoted words of the shell, and
// never stands in a line that sbatch reads.
namespace pds {

/// What Slurm allows in one array unless it is told otherwise.
inline constexpr int kMostArrayTasks = 1000;
/// The option by which a job names its task to the command.
inline constexpr const char* kTaskOption = "--slurm-task";

struct SlurmSettings {
  /// A task runs `command`, its own name and `arguments`, in the present working folder.
  std::vector<std::string> command;
  std::vector<std::string> arguments;
  /// The stage cache, if the command uses it.
  std::filesystem::path cache;
  /// The user's, for every job.
  std::vector<std::string> sbatch_options;
  int threads = 1;
  /// For every task, in place of the estimates; 0 keeps those.
  std::uint64_t memory = 0;
};

/// An array of the tasks of one stage that need the same memory.
struct SlurmJob {
  std::string stage;
  std::vector<std::string> tasks;
  /// 0 if the user's options for sbatch decide.
  std::uint64_t megabytes = 0;
  /// The call of sbatch, but for `dependency_option`, and the script that it reads.
  std::vector<std::string> sbatch;
  std::string script;
};

/// In the order of submission. Throws UsageError for an option of sbatch that would undo them.
std::vector<SlurmJob> slurm_jobs(const JobPlan& plan, const SlurmSettings& settings);

/// What makes the next job wait for those of earlier stages, given the `ids` of all before it;
/// empty if there are none. Only the corpus must succeed, so other failures stop no other task.
std::string dependency_option(std::span<const SlurmJob> jobs, std::span<const std::string> ids);

/// A bash script that submits the jobs, whose result goes to `folder`.
std::string submission_script(std::span<const SlurmJob> jobs, const std::filesystem::path& folder);

}  // namespace pds
