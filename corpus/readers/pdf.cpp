#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "corpus/readers/format.hpp"

namespace pds {
namespace {

constexpr rlim_t kMaxPdfSeconds = 300;

/// A file that has no name, and lives in memory.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("pds", MFD_CLOEXEC)) { check(descriptor_); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::size_t size() const { return check(lseek(descriptor_, 0, SEEK_END)); }

  void fill(std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      done += check(
          pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done)));
    }
  }

  std::string contents() const {
    std::string bytes(size(), '\0');
    bytes.resize(check(pread(descriptor_, bytes.data(), bytes.size(), 0)));
    return bytes;
  }

 private:
  static std::size_t check(ssize_t result) {
    if (result < 0) throw Error("cannot hold a PDF file in memory: {}", std::strerror(errno));
    return result;
  }

  int descriptor_;
};

/// The PDF goes to pdftotext's standard input, so that no name of the user's is among its
/// arguments, and a member of an archive needs no file.
std::string run_pdftotext(ByteSource& bytes) {
  const MemoryFile streams[3];
  streams[STDIN_FILENO].fill(bytes.read_all(kMaxDocumentBytes, "a PDF file"));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
  const char* arguments[] = {"pdftotext", "-enc", "UTF-8", "-eol", "unix", "-", "-", nullptr};
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error(
        "{}: reading PDF needs the program pdftotext, which cannot be started ({}); install "
        "Poppler, as with 'sudo apt install poppler-utils'",
        bytes.name(), std::strerror(failure));
  }
  const rlimit seconds{kMaxPdfSeconds, kMaxPdfSeconds};
  const rlimit output{kMaxDocumentBytes + 1, kMaxDocumentBytes + 1};
  prlimit(child, RLIMIT_CPU, &seconds, nullptr);
  prlimit(child, RLIMIT_FSIZE, &output, nullptr);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (streams[STDOUT_FILENO].size() > kMaxDocumentBytes)
    throw too_large(bytes.name(), kMaxDocumentBytes, "the text of a PDF file");
  if (WIFSIGNALED(status)) {
    throw Error(
        "{}: pdftotext crashed, or passed the limit of {} seconds; mend or remove this file",
        bytes.name(), kMaxPdfSeconds);
  }
  if (status != 0) {
    const std::string messages = streams[STDERR_FILENO].contents();
    throw Error("{}: pdftotext cannot read it ({:.200}); mend or remove this file", bytes.name(),
                split(trim(messages), '\n').back());
  }
  return streams[STDOUT_FILENO].contents();
}

}  // namespace

std::unique_ptr<PassageReader> open_pdf(InputFile& input) {
  const std::string text = run_pdftotext(input.bytes);
  if (!is_utf8(text))
    throw Error("{}: pdftotext gave text that is not valid UTF-8; mend or remove this file",
                input.name());
  const LineEnds line_ends =
      input.settings.line_ends == LineEnds::kAuto ? LineEnds::kSpace : input.settings.line_ends;
  std::vector<Passage> passages;
  // The number of the page stands for the line.
  Passage model = start_of({input.name()});
  model.on_one_line = true;
  for (const std::string_view page : split(text, '\f')) {
    append_plain_text(page, model, line_ends, passages);
    ++model.line;
  }
  if (passages.empty()) {
    input.remarks.warn("PDF files without text",
                       fmt::format("{}: this PDF has no text; if it is a scan, have its text "
                                   "recognised first, as with ocrmypdf",
                                   input.name()));
  }
  return reader_of(std::move(passages));
}

}  // namespace pds
