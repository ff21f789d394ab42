#include "base/budget.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/memory.hpp"

namespace pds {
namespace {

/// What is held, and room for what no estimate counts: the threads' stacks and small buffers, and
/// the huge page that rounds up each large array.
std::uint64_t committed(const Runtime& runtime) {
  return resident_memory() + (static_cast<std::uint64_t>(runtime.threads + 2) << 22);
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
  return runtime.memory - std::min(runtime.memory, committed(runtime));
}

void require_memory(const Runtime& runtime, std::string_view work, std::uint64_t bytes,
                    std::string_view alternative) {
  if (runtime.memory == 0) return;
  const std::uint64_t needed = committed(runtime) + bytes;
  if (needed <= runtime.memory) return;
  // What is held differs a little from run to run, and the amount must do for the next.
  const std::uint64_t enough = needed + needed / 16 + (8 << 20);
  throw OverBudget("{} needs about {} of memory, and the limit is {}; give --memory {}M, or {}",
                   work, format_bytes(enough), limit_of(runtime), (enough >> 20) + 1, alternative);
}

void stop_if_over_budget(const Runtime& runtime, std::string_view work) {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point next_look;
  if (runtime.memory == 0 || Clock::now() < next_look) return;
  next_look = Clock::now() + std::chrono::milliseconds(5);
  // The peak is quick to read, and as a rule settles the matter.
  if (peak_memory() <= runtime.memory || resident_memory() <= runtime.memory) return;
  throw OverBudget("{} needs more memory than was foreseen, and the limit is {}; raise --memory",
                   work, limit_of(runtime));
}

}  // namespace pds
