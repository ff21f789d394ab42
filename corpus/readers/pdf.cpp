#include <sys/resource.h>
#include <sys/wait.h>

#include "base/io/subprocess.hpp"
#include "base/text.hpp"
#include "corpus/readers/format.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {
namespace {

constexpr rlim_t kMaxPdfSeconds = 300;

void limit_pdftotext(pid_t process) {
  const rlimit seconds{kMaxPdfSeconds, kMaxPdfSeconds};
  const rlimit output{kMaxDocumentBytes + 1, kMaxDocumentBytes + 1};
  prlimit(process, RLIMIT_CPU, &seconds, nullptr);
  prlimit(process, RLIMIT_FSIZE, &output, nullptr);
}

/// The PDF goes to pdftotext's standard input, so that no name of the user's is among its
/// arguments, and a member of an archive needs no file.
std::string run_pdftotext(ByteSource& bytes) {
  SubprocessResult result = run_subprocess(
      {"pdftotext", "-enc", "UTF-8", "-eol", "unix", "-", "-"},
      whole_document(bytes, kMaxDocumentBytes, 0).read_all(kMaxDocumentBytes, "a PDF file"),
      limit_pdftotext);
  if (!result.start_failure.empty()) {
    throw Error(
        "{}: reading PDF needs the program pdftotext, which cannot be started ({}); install "
        "Poppler, as with 'sudo apt install poppler-utils'",
        bytes.name(), result.start_failure);
  }
  if (result.out.size() > kMaxDocumentBytes)
    throw too_large(bytes.name(), kMaxDocumentBytes, "the text of a PDF file");
  if (WIFSIGNALED(result.status)) {
    throw Error(
        "{}: pdftotext crashed, or passed the limit of {} seconds; mend or remove this file",
        bytes.name(), kMaxPdfSeconds);
  }
  if (result.status != 0) {
    throw Error("{}: pdftotext cannot read it ({:.200}); mend or remove this file", bytes.name(),
                split(trim(result.err), '\n').back());
  }
  return std::move(result.out);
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
