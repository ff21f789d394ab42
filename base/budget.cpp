#include "base/budget.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/regions.hpp"

namespace pds {
namespace {

/// Room for the mapped pages that are touched between two looks at the budget.
std::uint64_t headroom(const Runtime& runtime) {
  return std::min<std::uint64_t>(runtime.memory / 16, std::uint64_t{512} << 20) +
         (static_cast<std::uint64_t>(runtime.threads) << 22);
}

/// What is held, and room for what no estimate counts: the threads' stacks and small buffers, and
/// the huge page that rounds up each large array.
std::uint64_t committed(const Runtime& runtime) {
  return resident_memory() + headroom(runtime) + (8 << 20);
}

/// Raising --memory alone would get the process killed, if the limit is the cgroup's.
std::string limit_of(const Runtime& runtime) {
  return format_bytes(runtime.memory) + (runtime.memory == available_memory()
                                             ? ", which is all that the job or container has"
                                             : "");
}

}  // namespace

std::uint64_t spare_memory(const Runtime& runtime) {
  if (runtime.memory == 0) return UINT64_MAX;
  release_all_mapped();
  return runtime.memory - std::min(runtime.memory, committed(runtime));
}

void require_memory(const Runtime& runtime, std::string_view work, std::uint64_t bytes,
                    std::string_view alternative) {
  if (runtime.memory == 0 || committed(runtime) + bytes <= runtime.memory) return;
  release_all_mapped();
  const std::uint64_t needed = committed(runtime) + bytes;
  if (needed <= runtime.memory) return;
  // The amount must do for the next run, whose headroom is larger, and which may hold in memory
  // what this one spilled.
  const std::uint64_t enough = needed + needed / 4 + (8 << 20);
  throw OverBudget("{} needs about {} of memory, and the limit is {}; give --memory {}M, or {}",
                   work, format_bytes(enough), limit_of(runtime), (enough >> 20) + 1, alternative);
}

void mind_budget(const Runtime& runtime, std::string_view work) {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point next_look;
  if (runtime.memory == 0 || Clock::now() < next_look) return;
  if (touched_memory() + headroom(runtime) > runtime.memory) {
    release_all_mapped();
    // Measuring exactly also takes back what malloc keeps for reuse, but it is slow.
    thread_local Clock::time_point next_measure;
    const std::uint64_t touched = touched_memory();
    const bool measures =
        touched > runtime.memory ||
        (touched + headroom(runtime) > runtime.memory && Clock::now() > next_measure);
    if (measures) next_measure = Clock::now() + std::chrono::milliseconds(50);
    if (measures && resident_memory() > runtime.memory) {
      throw OverBudget(
          "{} needs more memory than was foreseen, and the limit is {}; raise --memory", work,
          limit_of(runtime));
    }
  }
  next_look = Clock::now() + std::chrono::microseconds(250);
}

}  // namespace pds
