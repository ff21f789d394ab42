#include "base/runtime.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/budget.hpp"
#include "base/cgroup.hpp"

namespace pds {
namespace {

const CgroupLimits& own_limits() {
  static const CgroupLimits kLimits = cgroup_limits("/");
  return kLimits;
}

}  // namespace

Observer& silent_observer() {
  static Observer observer;
  return observer;
}

int available_threads() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return static_cast<int>(std::min<std::uint64_t>(CPU_COUNT(&cores), own_limits().cores));
}

std::uint64_t available_memory() {
  const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  return own_limits().memory < machine ? own_limits().memory : 0;
}

Progress::Progress(const Runtime& runtime, std::string stage, std::uint64_t total)
    : runtime_(runtime), stage_(std::move(stage)), total_(total) {
  runtime_.observer->progress(stage_, 0, total_);
}

void Progress::advance(std::uint64_t units) {
  mind_budget();
  // Work that was begun again is counted twice.
  const std::uint64_t done = done_ += units;
  runtime_.observer->progress(stage_, total_ > 0 ? std::min(done, total_) : done, total_);
}

}  // namespace pds
