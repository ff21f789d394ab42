#pragma once

#include <chrono>
#include <ctime>
#include <mutex>
#include <string>
#include <vector>

#include "base/runtime.hpp"

namespace pds {

/// Times a piece of work and keeps what it says, while passing everything on to `outer`'s observer.
class WorkLog final : private Observer {
 public:
  struct Remark {
    bool warning;
    std::string text;
  };

  explicit WorkLog(const Runtime& outer) : outer_(*outer.observer), runtime_(outer) {
    runtime_.observer = this;
  }

  /// What to do the work with.
  const Runtime& runtime() const { return runtime_; }
  /// Call once the work is over.
  const std::vector<Remark>& remarks() const { return remarks_; }
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  /// Of the whole process.
  double cpu_seconds() const {
    return static_cast<double>(std::clock() - cpu_start_) / CLOCKS_PER_SEC;
  }

 private:
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
    outer_.progress(stage, done, total);
  }
  void note(std::string_view message) override {
    keep(false, message);
    outer_.note(message);
  }
  void warning(std::string_view message) override {
    keep(true, message);
    outer_.warning(message);
  }
  void keep(bool is_warning, std::string_view message) {
    const std::lock_guard lock(mutex_);
    remarks_.push_back({is_warning, std::string(message)});
  }

  Observer& outer_;
  Runtime runtime_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::clock_t cpu_start_ = std::clock();
  std::mutex mutex_;
  std::vector<Remark> remarks_;
};

}  // namespace pds
