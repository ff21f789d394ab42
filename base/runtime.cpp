#include "base/runtime.hpp"

#include <sched.h>

#include <utility>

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
    : observer_(*runtime.observer), stage_(std::move(stage)), total_(total) {
  observer_.progress(stage_, 0, total_);
}

void Progress::advance(std::uint64_t units) {
  observer_.progress(stage_, done_ += units, total_);
}

}  // namespace pds
