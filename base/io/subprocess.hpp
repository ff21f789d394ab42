#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pds {

struct SubprocessResult {
  /// Why the program could not be started; empty if it ran.
  std::string start_failure;
  /// As `waitpid` gives it: 0 for success.
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs `command`, whose program is looked up in PATH, with `input` as its standard input, and
/// waits for it. No shell reads the words. `started` is told the process, and may set its limits.
SubprocessResult run_subprocess(const std::vector<std::string>& command,
                                std::string_view input = "",
                                const std::function<void(pid_t)>& started = {});

}  // namespace pds
