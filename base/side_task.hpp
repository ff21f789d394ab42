#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>

#include "base/error.hpp"
#include "base/runtime.hpp"

namespace pds {

/// Work for one thread, which goes on beside the caller's. Its progress shows only while the caller
/// waits for it. If the caller gives up, it stops at its next step of progress.
template <class Result>
class SideTask final : private Observer {
 public:
  /// `work` is called with a Runtime of one thread.
  template <class Work>
  SideTask(const Runtime& outer, Work work)
      : outer_(*outer.observer),
        result_(std::async(std::launch::async, std::move(work),
                           Runtime{1, outer.memory, this, outer.scratch})) {}
  ~SideTask() override {
    abandoned_ = true;
    if (result_.valid()) result_.wait();
  }

  Result wait() {
    while (result_.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      const std::scoped_lock lock(mutex_);
      if (!stage_.empty()) outer_.progress(stage_, done_, total_);
    }
    return result_.get();
  }

 private:
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
    if (abandoned_) throw Error("the work was given up");
    const std::scoped_lock lock(mutex_);
    stage_ = stage;
    done_ = done;
    total_ = total;
  }
  void note(std::string_view message) override { outer_.note(message); }
  void warning(std::string_view message) override { outer_.warning(message); }

  Observer& outer_;
  std::atomic<bool> abandoned_ = false;
  std::mutex mutex_;
  std::string stage_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
  std::future<Result> result_;
};

}  // namespace pds
