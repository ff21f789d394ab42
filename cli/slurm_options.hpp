#pragma once

#include <filesystem>
#include <string>

#include "cli/command.hpp"
#include "experiments/slurm/jobs.hpp"

namespace pds::cli {

/// The arguments of a command that can run as Slurm's jobs. Must outlive the parse.
class SlurmOptions {
 public:
  /// Adds --slurm, and the option that a job gives to its task.
  void add_to(Command& command);
  /// Call it first in the action. Unless --threads and --memory are given, it sets them to what the
  /// jobs will ask for, or in a job to what that was given.
  void settle(const Command& command, Runtime& runtime);

  bool is_wanted() const { return !call_.command.empty(); }
  /// In a job, the task to do.
  const std::string& task() const { return task_; }
  /// Submits the plan and lists its jobs, or with `dry_run` prints them.
  void submit(const JobPlan& plan, const std::filesystem::path& cache, bool dry_run,
              TableFormat format) const;

 private:
  PassingCall call_;
  std::string task_;
  int threads_ = 1;
  std::uint64_t memory_ = 0;
};

}  // namespace pds::cli
