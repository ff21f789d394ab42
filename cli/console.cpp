#include "cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

std::string format_duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

/// A terminal gets one line that is redrawn; a log gets a line now and then. A stage that ends
/// within the first interval shows nothing.
class ConsoleObserver final : public Observer {
 public:
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    if (done == 0 || stage != stage_) {
      stage_ = stage;
      started_ = shown_ = now;
    }
    if (done == total) return erase_line();
    if (seconds_between(shown_, now) < (terminal_ ? 0.5 : 10)) return;
    shown_ = now;
    const double elapsed = seconds_between(started_, now);
    const double share = total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
    const std::string state = share > 0 && share <= 1
                                  ? fmt::format("{:.0f}%, {} left", 100 * share,
                                                format_duration(elapsed * (1 - share) / share))
                                  : format_duration(elapsed) + " so far";
    erase_line();
    std::fputs(fmt::format("{}: {}{}", printable(stage), state, terminal_ ? "" : "\n").c_str(),
               stderr);
    line_open_ = terminal_;
  }

  void note(std::string_view message) override { say(fmt::format("{}\n", message)); }
  /// Not twice in a row, as a page that is made of several queries would have it.
  void warning(std::string_view message) override {
    if (const std::scoped_lock lock(mutex_); std::exchange(last_warning_, message) == message)
      return;
    say(fmt::format("warning: {}\n", message));
  }

  void say(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    erase_line();
    std::fputs(printable(text, "\n").c_str(), stderr);
  }

  bool line_open() const { return line_open_; }

 private:
  void erase_line() {
    if (line_open_.exchange(false)) std::fputs("\r\x1b[K", stderr);
  }

  const bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::mutex mutex_;
  std::string stage_;
  std::string last_warning_;
  Clock::time_point started_;
  Clock::time_point shown_;
  std::atomic<bool> line_open_ = false;
};

ConsoleObserver& console() {
  static ConsoleObserver observer;
  return observer;
}

[[noreturn]] void fail_output() {
  throw Error("cannot write to standard output: {}", std::strerror(errno));
}

}  // namespace

void print(std::string_view text) {
  end_progress_line();
  // A file or a pipe gets the data as they are.
  static const bool kToTerminal = isatty(STDOUT_FILENO) != 0;
  std::string shown;
  if (kToTerminal) text = shown = printable(text, "\n\t");
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_output();
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0) fail_output();
}

Observer& console_observer() {
  return console();
}

void end_progress_line() {
  if (console().line_open()) console().say("");
}

}  // namespace pds::cli
