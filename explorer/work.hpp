#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/runtime.hpp"

namespace pds::explorer {

/// Work that ran out of time, or that nobody waits for any more.
class WorkStopped : public Error {
 public:
  using Error::Error;
};

/// What the thesaurus reports while it answers one request.
class Work {
 public:
  struct Stage {
    std::string name;
    std::uint64_t done = 0;
    std::uint64_t total = 0;
  };

  explicit Work(std::chrono::seconds limit) : limit_(limit) {}

  /// Calls `task`. What `work_observer` hears on this thread meanwhile belongs to this work, which
  /// is stopped at its next report of progress once its time is up.
  void run(const std::function<void()>& task);
  /// From any thread: its time is also up after `patience`, unless this is called again.
  void wait_for(std::chrono::seconds patience);
  bool is_awaited() const { return Clock::now() < awaited_until_.load(); }
  /// From any thread.
  Stage stage() const;
  /// Once `run` has returned.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  friend class WorkObserver;
  using Clock = std::chrono::steady_clock;

  std::chrono::seconds limit_;
  Clock::time_point started_ = Clock::now();
  std::atomic<Clock::time_point> awaited_until_ = Clock::time_point::max();
  mutable std::mutex mutex_;
  Stage stage_;
  std::vector<std::string> warnings_;
};

/// The observer of a thesaurus that many requests share. It tells them apart by their threads. That
/// is enough for parallel work too, since the calling thread always takes part in it.
Observer& work_observer();

}  // namespace pds::explorer
