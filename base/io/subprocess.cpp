#include "base/io/subprocess.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/io/descriptor.hpp"

namespace pds {
namespace {

/// A file that has no name, and lives in memory.
class MemoryFile {
 public:
  MemoryFile() : file_(memfd_create("pds", MFD_CLOEXEC)) { check(descriptor()); }

  int descriptor() const { return file_.get(); }

  void fill(std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      done += check(
          pwrite(descriptor(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(done)));
    }
  }

  std::string contents() const {
    std::string bytes(check(lseek(descriptor(), 0, SEEK_END)), '\0');
    bytes.resize(check(pread(descriptor(), bytes.data(), bytes.size(), 0)));
    return bytes;
  }

 private:
  static std::size_t check(ssize_t result) {
    if (result < 0)
      throw Error("cannot hold another program's input or output in memory: {}",
                  std::strerror(errno));
    return result;
  }

  Descriptor file_;
};

}  // namespace

SubprocessResult run_subprocess(const std::vector<std::string>& command, std::string_view input,
                                const std::function<void(pid_t)>& started) {
  const MemoryFile streams[3];
  streams[STDIN_FILENO].fill(input);
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return {std::strerror(failure)};
  if (started) started(child);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {"", status, streams[STDOUT_FILENO].contents(), streams[STDERR_FILENO].contents()};
}

}  // namespace pds
