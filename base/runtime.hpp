#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace pds {

/// Where libraries send what is not a result. The default says nothing. Calls come from any
/// thread; `progress` may throw to cancel the work.
class Observer {
 public:
  virtual ~Observer() = default;
  /// `done` of `total` units of a stage are finished. A total of 0 is unknown.
  virtual void progress(std::string_view /*stage*/, std::uint64_t /*done*/,
                        std::uint64_t /*total*/) {}
  virtual void note(std::string_view /*message*/) {}
  virtual void warning(std::string_view /*message*/) {}
};

Observer& silent_observer();

/// What a computation may use. Nothing here changes a result.
struct Runtime {
  int threads = 1;
  /// Bytes that the whole process may hold; 0 is no limit.
  std::uint64_t memory = 0;
  Observer* observer = &silent_observer();
  /// The folder for what does not fit in `memory`. If empty, $TMPDIR or else /var/tmp.
  std::string scratch{};
};

/// The cores that this process may run on, or fewer if its cgroup has a quota of processor time.
int available_threads();
/// The bytes that its cgroup allows; 0 if that is no less than the machine has.
std::uint64_t available_memory();

/// Counts the finished units of one stage, from any thread. Advance in steps of a millisecond of
/// work or more, and at least once a second, since that is where a cancellation takes effect, and
/// where the memory budget is minded.
class Progress {
 public:
  Progress(const Runtime& runtime, std::string stage, std::uint64_t total);
  void advance(std::uint64_t units = 1);

 private:
  Runtime runtime_;
  std::string stage_;
  std::uint64_t total_;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace pds
