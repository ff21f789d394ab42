#pragma once

#include <cstdint>
#include <filesystem>

namespace pds {

/// What containers, Slurm and systemd allow a process. UINT64_MAX is no limit.
struct CgroupLimits {
  std::uint64_t memory = UINT64_MAX;
  /// The quota of processor time, rounded up to whole cores.
  std::uint64_t cores = UINT64_MAX;
};

/// The tightest limits of this process's cgroups and their ancestors, of version 2 and version 1.
/// `root` is the folder that holds proc/ and the mounts. What cannot be read sets no limit.
CgroupLimits cgroup_limits(const std::filesystem::path& root);

}  // namespace pds
