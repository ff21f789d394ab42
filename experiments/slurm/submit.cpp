#include "experiments/slurm/submit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "base/io/file_lock.hpp"
#include "base/io/files.hpp"
#include "base/io/subprocess.hpp"
#include "base/text.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// What sbatch prints of a job, and the record keeps: "NUMBER", or "NUMBER;CLUSTER" if the job went
/// to a cluster that was asked for. Each cluster numbers its own jobs.
struct JobId {
  explicit JobId(std::string_view printed)
      : number(printed.substr(0, printed.find(';'))),
        cluster(printed.substr(std::min(number.size() + 1, printed.size()))) {}

  /// The start of a command that addresses its cluster.
  std::vector<std::string> at_cluster(std::vector<std::string> command) const {
    if (!cluster.empty()) command.push_back("--clusters=" + cluster);
    return command;
  }

  std::string number;
  std::string cluster;
};

/// `record` lists the jobs of the last submission, which are all on one cluster.
void refuse_queued_jobs(const fs::path& record, const fs::path& folder, Observer& observer) {
  if (!fs::exists(record)) return;
  const MappedFile file(record);
  const auto submitted = split_words(file.text());
  if (submitted.empty()) return;
  const JobId first(submitted[0]);
  const SubprocessResult queue =
      run_subprocess(first.at_cluster({"squeue", "--me", "--all", "--noheader", "--format=%F"}));
  if (queue.status != 0) {
    return observer.warning(fmt::format("squeue cannot tell whether earlier jobs still run ({}{})",
                                        queue.start_failure, trim(queue.err)));
  }
  const auto queued = split_words(queue.out);
  std::vector<std::string> numbers;
  for (const std::string_view printed : submitted) {
    if (const JobId id(printed); std::ranges::count(queued, id.number) > 0)
      numbers.push_back(id.number);
  }
  if (numbers.empty()) return;
  throw Error("{}: its jobs are still in the queue; wait for them, or end them with '{} {}'",
              folder.string(), fmt::join(first.at_cluster({"scancel"}), " "),
              fmt::join(numbers, " "));
}

/// Returns the last line that sbatch printed.
std::string submit_job(const SlurmJob& job, const std::vector<std::string>& command,
                       Observer& observer) {
  const SubprocessResult result = run_subprocess(command, job.script);
  if (!result.start_failure.empty()) {
    throw Error(
        "sbatch cannot be started ({}); run this on a login node of the cluster, or leave --slurm "
        "out",
        result.start_failure);
  }
  const std::string_view printed = split(trim(result.out), '\n').back();
  if (result.status != 0 || !parse_number<std::uint64_t>(JobId(printed).number)) {
    throw Error(
        "sbatch did not take the job for the {}, so none is left in the queue; change its options "
        "after --slurm, or --memory or --threads (--dry-run prints the jobs). It said:\n{}",
        job.stage, trim(result.err + result.out));
  }
  if (!trim(result.err).empty()) observer.warning(trim(result.err));
  return std::string(printed);
}

std::uint64_t slurm_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? 0 : parse_number<std::uint64_t>(value).value_or(0);
}

}  // namespace

std::vector<std::string> submit_jobs(std::span<const SlurmJob> jobs, const fs::path& folder,
                                     Observer& observer) {
  // This also makes the folder of the logs, which Slurm would not.
  const FileLock lock(folder / kJobsFolder / "lock");
  if (!lock)
    throw Error("{}: another command is submitting its jobs; wait for it", folder.string());
  const fs::path record = folder / kJobsFolder / "submitted";
  refuse_queued_jobs(record, folder, observer);
  std::vector<std::string> printed;
  std::vector<std::string> numbers;
  try {
    for (const SlurmJob& job : jobs) {
      // Ours come last, so that a dependency of the user's holds back the first stage and breaks no
      // other, and so that of several clusters all jobs go to the one that took the first.
      auto command = printed.empty() ? job.sbatch : JobId(printed[0]).at_cluster(job.sbatch);
      if (const std::string dependency = dependency_option(jobs, numbers); !dependency.empty())
        command.push_back(dependency);
      printed.push_back(submit_job(job, command, observer));
      numbers.push_back(JobId(printed.back()).number);
      write_file(record, fmt::format("{}\n", fmt::join(printed, "\n")));
    }
  } catch (const Error&) {
    if (printed.empty()) throw;
    auto command = JobId(printed[0]).at_cluster({"scancel"});
    command.insert(command.end(), numbers.begin(), numbers.end());
    if (run_subprocess(command).status != 0)
      observer.warning(fmt::format("'{}' failed; run it yourself", fmt::join(command, " ")));
    throw;
  }
  if (const std::string cluster = JobId(printed.at(0)).cluster; !cluster.empty()) {
    observer.note(fmt::format(
        "The jobs are on the cluster {0}; give squeue and scancel --clusters={0}", cluster));
  }
  return numbers;
}

int allotted_threads() {
  return static_cast<int>(slurm_variable("SLURM_CPUS_PER_TASK"));
}

std::uint64_t allotted_memory() {
  const std::uint64_t megabytes = slurm_variable("SLURM_MEM_PER_NODE");
  return (megabytes > 0 ? megabytes : slurm_variable("SLURM_MEM_PER_CPU") * allotted_threads())
         << 20;
}

}  // namespace pds
