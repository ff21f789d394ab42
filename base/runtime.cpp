#include "base/runtime.hpp"

#include <sched.h>

#include <utility>

#include "base/budget.hpp"

namespace pds {

Observer& silent_observer() {
  static Observer observer;
  return observer;
}

int available_threads() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Progress::Progress(const Runtime& runtime, std::string stage, std::uint64_t total)
    : runtime_(runtime), stage_(std::move(stage)), total_(total) {
  runtime_.observer->progress(stage_, 0, total_);
}

void Progress::advance(std::uint64_t units) {
  stop_if_over_budget(runtime_, stage_);
  runtime_.observer->progress(stage_, done_ += units, total_);
}

}  // namespace pds
