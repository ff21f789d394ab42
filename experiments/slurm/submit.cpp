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

/// `record` lists the numbers of the last submission.
void refuse_queued_jobs(const fs::path& record, const fs::path& folder, Observer& observer) {
  if (!fs::exists(record)) return;
  const SubprocessResult queue =
      run_subprocess({"squeue", "--me", "--all", "--noheader", "--format=%F"});
  if (queue.status != 0) {
    return observer.warning(fmt::format("squeue cannot tell whether earlier jobs still run ({}{})",
                                        queue.start_failure, trim(queue.err)));
  }
  const MappedFile submitted(record);
  const auto queued = split_words(queue.out);
  auto ids = split_words(submitted.text());
  std::erase_if(ids, [&](std::string_view id) { return std::ranges::count(queued, id) == 0; });
  if (ids.empty()) return;
  throw Error("{}: its jobs are still in the queue; wait for them, or end them with 'scancel {}'",
              folder.string(), fmt::join(ids, " "));
}

std::string submit_job(const SlurmJob& job, const std::string& dependency, Observer& observer) {
  std::vector<std::string> command = job.sbatch;
  // Last, so that a dependency of the user's holds back the first stage and breaks no other.
  if (!dependency.empty()) command.push_back(dependency);
  const SubprocessResult result = run_subprocess(command, job.script);
  if (!result.start_failure.empty()) {
    throw Error(
        "sbatch cannot be started ({}); run this on a login node of the cluster, or leave --slurm "
        "out",
        result.start_failure);
  }
  // The last line is "NUMBER" or "NUMBER;CLUSTER".
  const std::string_view id = split(split(trim(result.out), '\n').back(), ';').front();
  if (result.status != 0 || !parse_number<std::uint64_t>(id)) {
    throw Error(
        "sbatch did not take the job for the {}, so none is left in the queue; change its options "
        "after --slurm, or --memory or --threads (--dry-run prints the jobs). It said:\n{}",
        job.stage, trim(result.err + result.out));
  }
  if (!trim(result.err).empty()) observer.warning(trim(result.err));
  return std::string(id);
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
  std::vector<std::string> ids;
  try {
    for (const SlurmJob& job : jobs) {
      ids.push_back(submit_job(job, dependency_option(jobs, ids), observer));
      write_file(record, fmt::format("{}\n", fmt::join(ids, "\n")));
    }
  } catch (const Error&) {
    ids.insert(ids.begin(), "scancel");
    if (ids.size() > 1 && run_subprocess(ids).status != 0)
      observer.warning(fmt::format("'{}' failed; run it yourself", fmt::join(ids, " ")));
    throw;
  }
  return ids;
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
