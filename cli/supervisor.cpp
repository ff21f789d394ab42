#include "cli/supervisor.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/error.hpp"

namespace pds::cli {
namespace {

std::atomic<pid_t> supervised_child = 0;
std::atomic<void (*)()> last_words_of_child = nullptr;

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// The child goes first, so that what it holds is free once the parent is seen to have ended.
void end_with_child(int signal) {
  if (const pid_t child = supervised_child; child > 0 && kill(child, SIGKILL) == 0)
    waitpid(child, nullptr, 0);
  die_of(signal);
}

void crash_with_last_words(int signal) {
  const auto last_words = last_words_of_child.exchange(nullptr);
  // Another thread has crashed too, and will end the process.
  if (last_words == nullptr) {
    for (;;) pause();
  }
  last_words();
  die_of(signal);
}

}  // namespace

bool fork_again_after_each_crash(void (*last_words)(), Observer& observer) {
  const pid_t parent = getpid();
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, there would be no status to wait for.
  std::signal(SIGTERM, end_with_child);
  for (bool is_again = false;; is_again = true) {
    const pid_t child = supervised_child = fork();
    if (child < 0) throw Error("cannot start a process: {}; end some others", std::strerror(errno));
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent) _exit(1);
      last_words_of_child = last_words;
      for (const int signal : {SIGBUS, SIGSEGV, SIGFPE, SIGILL, SIGABRT})
        std::signal(signal, crash_with_last_words);
      return is_again;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    supervised_child = 0;
    if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
    // These were meant to end the program, and the last says that nobody reads its output.
    const int signal = WTERMSIG(status);
    if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGPIPE)
      die_of(signal);
    observer.warning(fmt::format("starting again after a failure ({})", strsignal(signal)));
  }
}

}  // namespace pds::cli
