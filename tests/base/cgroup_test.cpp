#include "base/cgroup.hpp"

#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class Cgroup : public ::testing::Test {
 protected:
  void join(std::string_view groups, std::string_view mounts) const {
    root.write("proc/self/cgroup", groups);
    root.write("proc/self/mountinfo",
               "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" + std::string(mounts));
  }
  void expect_limits(std::uint64_t memory, std::uint64_t cores) const {
    const CgroupLimits limits = cgroup_limits(root.path());
    EXPECT_EQ(limits.memory, memory);
    EXPECT_EQ(limits.cores, cores);
  }

  static constexpr std::uint64_t kNone = UINT64_MAX;
  static constexpr std::string_view kVersion2 = "30 22 0:26 / /cg rw shared:4 - cgroup2 none rw\n";
  TempDir root;
};

TEST_F(Cgroup, Version2GivesTheTightestOfTheAncestors) {
  join("0::/slurm/job:7/step\n", kVersion2);
  root.write("cg/slurm/job:7/step/memory.max", "max\n");
  root.write("cg/slurm/job:7/step/cpu.max", "max 100000\n");
  root.write("cg/slurm/other/memory.max", "1\n");
  expect_limits(kNone, kNone);
  root.write("cg/slurm/job:7/memory.max", "8000000000\n");
  root.write("cg/slurm/job:7/cpu.max", "400000 100000\n");
  expect_limits(8'000'000'000, 4);
  root.write("cg/slurm/memory.max", "9000000000\n");
  root.write("cg/slurm/cpu.max", "125000 50000\n");
  expect_limits(8'000'000'000, 3);
  root.write("cg/slurm/job:7/step/memory.high", "5000\n");
  root.write("cg/slurm/job:7/step/cpu.max", "1000 100000\n");
  expect_limits(5000, 1);
}

TEST_F(Cgroup, Version1HasAGroupForEachController) {
  join("5:cpuset:/b\n4:memory:/a/job\n3:cpu,cpuacct:/b\n0::/\n",
       "31 22 0:27 / /cg/memory rw - cgroup cgroup rw,memory\n"
       "32 22 0:28 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("cg/memory/a/job/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("cg/memory/a/memory.limit_in_bytes", "7000\n");
  root.write("cg/memory/b/memory.limit_in_bytes", "1\n");
  root.write("cg/cpu,cpuacct/b/cpu.cfs_quota_us", "-1\n");
  root.write("cg/cpu,cpuacct/b/cpu.cfs_period_us", "100000\n");
  expect_limits(7000, kNone);
  root.write("cg/cpu,cpuacct/b/cpu.cfs_quota_us", "200000\n");
  root.write("cg/memory/a/job/memory.stat", "cache 5\nhierarchical_memory_limit 6000\n");
  expect_limits(6000, 2);
}

TEST_F(Cgroup, AContainerSeesItsOwnGroupAtTheMount) {
  root.write("cg/memory.max", "3000\n");
  join("0::/\n", kVersion2);
  expect_limits(3000, kNone);

  root.write("my groups/inner/memory.limit_in_bytes", "2000\n");
  join("4:memory:/pod\\x2d1/inner\n",
       "31 22 0:27 /pod\\134x2d1 /my\\040groups ro - cgroup cgroup rw,memory\n");
  expect_limits(2000, kNone);
}

TEST_F(Cgroup, AMountOfAnotherGroupSetsNoLimit) {
  root.write("cg/memory.max", "3000\n");
  join("0::/../outside\n", kVersion2);
  expect_limits(kNone, kNone);
  join("0::/job2\n", "30 22 0:26 /job /cg rw - cgroup2 none rw\n");
  expect_limits(kNone, kNone);
}

TEST_F(Cgroup, MissingOrMalformedFilesSetNoLimit) {
  expect_limits(kNone, kNone);
  join("\nnonsense\n0::\n0::/job\n", "- cgroup2\n\n" + std::string(kVersion2));
  root.write("cg/memory.max", "");
  root.write("cg/cpu.max", "100000\n");
  root.write("cg/job/memory.max", "99999999999999999999999\n");
  root.write("cg/job/memory.high/folder", "");
  root.write("cg/job/cpu.max", "100000 0\n");
  expect_limits(kNone, kNone);
}

}  // namespace
}  // namespace pds::test
