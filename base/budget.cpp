#include "base/budget.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/huge_pages.hpp"
#include "base/memory.hpp"
#include "base/regions.hpp"
#include "base/scratch.hpp"

namespace pds {
namespace {

using namespace std::chrono_literals;

void raise_to(std::atomic<std::uint64_t>& most, std::uint64_t value) {
  for (std::uint64_t seen = most; seen < value && !most.compare_exchange_weak(seen, value);) {
  }
}

class Budget {
 public:
  explicit Budget(const Runtime& runtime)
      : limit(runtime.memory),
        scratch(runtime.scratch),
        fixed_headroom_(static_cast<std::uint64_t>(runtime.threads + 2) << 22),
        ceiling_(limit - std::min(limit, std::min(limit / 16, 512UL << 20) + fixed_headroom_)),
        watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

  const std::uint64_t limit;
  const std::string scratch;

  std::uint64_t spare() { return ceiling_ - std::min(ceiling_, held()); }

  void require(std::string_view work, std::uint64_t bytes, std::string_view alternative) {
    const bool is_far_off = touched_memory() + bytes <= ceiling_ / 2;
    const std::uint64_t needed = (is_far_off ? touched_memory() : held()) + bytes;
    raise_to(required_, needed);
    if (needed > ceiling_) {
      throw OverBudget("{} does not fit in memory, and the limit is {}; give {}, or {}", work,
                       named_limit(), option_for(needed), alternative);
    }
  }

  void expect(std::uint64_t bytes) { expected_ = bytes == 0 ? 0 : held() + bytes; }

  /// Arrays that could spill share half of what the job is not known to need. None takes much of
  /// what is spare, since it may outlive work that has not yet said what it needs.
  bool keeps_in_memory(std::uint64_t bytes, std::uint64_t in_memory) {
    const std::uint64_t unclaimed = ceiling_ - std::min(ceiling_, claimed());
    return in_memory + bytes <= unclaimed / 2 && bytes <= spare() / 8;
  }

  void make_room(std::uint64_t bytes) {
    if (touched_memory() + bytes <= ceiling_) return;
    if (const std::uint64_t needed = held() + bytes; needed > limit) refuse_unforeseen(needed);
  }

  void make_way() {
    if (touched_memory() + mapped_bytes() > ceiling_) release_all_mapped();
  }

  /// Returns what the process holds afterwards.
  std::uint64_t look() {
    const std::uint64_t touched = touched_memory();
    if (touched <= ceiling_) return touched;
    release_all_mapped();
    raise_to(peak_, touched);
    // Taking back what malloc keeps for reuse is slow.
    thread_local std::chrono::steady_clock::time_point next_trim;
    if (touched_memory() <= ceiling_ || std::chrono::steady_clock::now() < next_trim)
      return touched_memory();
    next_trim = std::chrono::steady_clock::now() + 50ms;
    return resident_memory();
  }

  void ask_system_for_peak() {
    if (const std::uint64_t peak = peak_memory(); peak > earlier_peak_) raise_to(peak_, peak);
  }
  void refuse_if_passed() const {
    if (peak_ > limit) refuse_unforeseen(peak_);
  }

 private:
  /// Without the pages that can be handed back, unless the limit is too far off to matter.
  std::uint64_t held() const {
    if (const std::uint64_t touched = touched_memory(); touched <= ceiling_ / 8) return touched;
    release_all_mapped();
    return resident_memory();
  }

  std::uint64_t claimed() const { return std::max(required_.load(), expected_.load()); }

  /// Raising --memory alone would get the process killed, if the limit is the cgroup's.
  std::string named_limit() const {
    return format_bytes(limit) +
           (limit == available_memory() ? ", which is all that the job or container has" : "");
  }

  /// The next run has more headroom, and may keep in memory what this one spilled.
  std::string option_for(std::uint64_t needed) const {
    const std::uint64_t enough = (std::max(needed, claimed()) + fixed_headroom_) / 2 * 3;
    return fmt::format("--memory {}M", (enough >> 20) + 1);
  }

  [[noreturn]] void refuse_unforeseen(std::uint64_t needed) const {
    throw OverBudget("this work needs more memory than was foreseen, and the limit is {}; give {}",
                     named_limit(), option_for(needed / 2 * 3));
  }

  /// Minds the loops that take no steps. It looks again before the room can have been filled.
  void watch(const std::stop_token& stop) {
    constexpr std::uint64_t kBytesAMicrosecond = 50'000;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (std::condition_variable_any never; !stop.stop_requested();) {
      const std::chrono::microseconds wait((limit - std::min(limit, look())) / kBytesAMicrosecond);
      never.wait_for(lock, stop, std::max(wait, 500us), [] { return false; });
    }
  }

  /// Headroom is for the pages that are touched between two looks, and for what no estimate counts:
  /// the threads' stacks and small buffers, and the huge page that rounds up each large array.
  std::uint64_t fixed_headroom_;
  /// The limit less the headroom.
  std::uint64_t ceiling_;
  /// A host program may have held more before.
  std::uint64_t earlier_peak_ = std::max(peak_memory(), limit);
  std::atomic<std::uint64_t> peak_ = 0;
  /// Both include what the process held at the time.
  std::atomic<std::uint64_t> required_ = 0;
  std::atomic<std::uint64_t> expected_ = 0;
  std::jthread watcher_;
};

/// Puts a budget in force while it lives.
class OpenBudget {
 public:
  explicit OpenBudget(const Runtime& runtime) : budget_(latest()) {
    if (!budget_ || budget_->limit != runtime.memory) budget_ = std::make_shared<Budget>(runtime);
    const std::scoped_lock lock(mutex_);
    open_.push_back(this);
    is_any_open_ = true;
  }
  OpenBudget(const OpenBudget&) = delete;
  OpenBudget& operator=(const OpenBudget&) = delete;
  ~OpenBudget() {
    const std::scoped_lock lock(mutex_);
    std::erase(open_, this);
    is_any_open_ = !open_.empty();
  }

  static bool is_any_open() { return is_any_open_; }
  static std::shared_ptr<Budget> latest() {
    if (!is_any_open_) return nullptr;
    const std::scoped_lock lock(mutex_);
    return open_.empty() ? nullptr : open_.back()->budget_;
  }

 private:
  static inline std::mutex mutex_;
  static inline std::vector<const OpenBudget*> open_;
  static inline std::atomic<bool> is_any_open_ = false;
  std::shared_ptr<Budget> budget_;
};

}  // namespace

void within_budget(const Runtime& runtime, const std::function<void()>& work) {
  if (runtime.memory == 0) {
    const PageReuse reuse;
    return work();
  }
  const OpenBudget open(runtime);
  work();
  check_peak();
}

std::uint64_t spare_memory() {
  const auto budget = OpenBudget::latest();
  return budget ? budget->spare() : UINT64_MAX;
}

void require_memory(std::string_view work, std::uint64_t bytes, std::string_view alternative) {
  if (const auto budget = OpenBudget::latest()) budget->require(work, bytes, alternative);
}

void expect_memory(std::uint64_t bytes) {
  if (const auto budget = OpenBudget::latest()) budget->expect(bytes);
}

void require_scratch(std::string_view work, std::uint64_t bytes) {
  const auto budget = OpenBudget::latest();
  if (budget && bytes > budget->spare()) require_free_space(budget->scratch, work, bytes / 2 * 3);
}

void mind_budget() {
  thread_local std::chrono::steady_clock::time_point next_look;
  if (!OpenBudget::is_any_open() || std::chrono::steady_clock::now() < next_look) return;
  if (const auto budget = OpenBudget::latest()) {
    budget->look();
    budget->refuse_if_passed();
  }
  next_look = std::chrono::steady_clock::now() + 250us;
}

void make_way() {
  if (const auto budget = OpenBudget::latest()) budget->make_way();
}

void check_peak() {
  if (const auto budget = OpenBudget::latest()) {
    budget->ask_system_for_peak();
    budget->refuse_if_passed();
  }
}

void* place_array(std::size_t bytes, bool may_spill, std::uint64_t in_memory) {
  const auto budget = OpenBudget::latest();
  if (!budget) return nullptr;
  if (may_spill && !budget->keeps_in_memory(bytes, in_memory)) {
    try {
      budget->make_way();
      return map_scratch_file(budget->scratch, bytes);
    } catch (const OverBudget&) {
      // Arrays are spilled long before they must be, and a container may have no folder for them.
      if (bytes > budget->spare() / 2) throw;
    }
  }
  budget->make_room(bytes);
  return nullptr;
}

}  // namespace pds
