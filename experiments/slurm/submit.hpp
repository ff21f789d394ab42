#pragma once

#include "experiments/slurm/jobs.hpp"

namespace pds {

/// Hands the jobs to sbatch, and returns their numbers. If one is refused, the others are
/// cancelled. Throws while jobs that were submitted for the same `folder` are in the queue.
std::vector<std::string> submit_jobs(std::span<const SlurmJob> jobs,
                                     const std::filesystem::path& folder, Observer& observer);

/// Inside a job, the cores and the bytes that Slurm has given it; 0 where it does not say.
int allotted_threads();
std::uint64_t allotted_memory();

}  // namespace pds
