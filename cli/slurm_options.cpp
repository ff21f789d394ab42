#include "cli/slurm_options.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "experiments/slurm/submit.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds::cli {
namespace {

/// A login node may have far more cores than a job should wait for.
constexpr int kUsualTaskThreads = 8;

}  // namespace

void SlurmOptions::add_to(Command& command) {
  command.passing_flag("--slurm", call_,
                       "Submit the work to Slurm; options for sbatch may follow, such as -p long");
  command.option(kTaskOption, task_, "").hidden();
}

void SlurmOptions::settle(const Command& command, Runtime& runtime) {
  if (!command.has("--threads")) {
    if (is_wanted()) runtime.threads = std::min(runtime.threads, kUsualTaskThreads);
    if (!task_.empty() && allotted_threads() > 0) runtime.threads = allotted_threads();
  }
  threads_ = runtime.threads;
  if (command.has("--memory")) {
    memory_ = runtime.memory;
  } else if (!task_.empty() && allotted_memory() > 0) {
    runtime.memory = allotted_memory();
  }
}

void SlurmOptions::submit(const JobPlan& plan, const std::filesystem::path& cache, bool dry_run,
                          TableFormat format) const {
  const std::vector<SlurmJob> jobs =
      slurm_jobs(plan, {call_.command, call_.own, cache, call_.passed, threads_, memory_});
  Observer& observer = console_observer();
  if (plan.is_guess && memory_ == 0 && jobs[0].megabytes > 0) {
    observer.note(
        "the corpus is not prepared yet, so memory is a rough guess from the size of its files");
  }
  if (dry_run) return print(submission_script(jobs, plan.folder));
  const std::vector<std::string> ids = submit_jobs(jobs, plan.folder, observer);
  TableWriter table({"job", "stage", "tasks", "memory_mb"}, format, print);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto megabytes = static_cast<std::int64_t>(jobs[i].megabytes);
    table.add_row({ids[i], jobs[i].stage, std::ssize(jobs[i].tasks),
                   megabytes > 0 ? TableCell(megabytes) : TableCell()});
  }
  table.finish();
  flush_output();
  observer.note(fmt::format("The logs go to {}", (plan.folder / kJobsFolder).string()));
}

}  // namespace pds::cli
