#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

#include "base/io/subprocess.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/pdf_layout.hpp"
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
SubprocessResult run_pdftotext(ByteSource& bytes) {
  SubprocessResult result = run_subprocess(
      {"pdftotext", "-bbox-layout", "-enc", "UTF-8", "-", "-"},
      whole_document(bytes, kMaxDocumentBytes, 0).read_all(kMaxDocumentBytes, "a PDF file"),
      limit_pdftotext);
  if (!result.start_failure.empty()) {
    throw Error(
        "{}: reading PDF needs the program pdftotext, which cannot be started ({}); install "
        "Poppler, as with 'sudo apt install poppler-utils'",
        bytes.name(), result.start_failure);
  }
  if (result.out.size() > kMaxDocumentBytes)
    throw too_large(bytes.name(), kMaxDocumentBytes, "the layout of a PDF file's words");
  if (WIFSIGNALED(result.status)) {
    throw Error(
        "{}: pdftotext crashed, or passed the limit of {} seconds; mend or remove this file",
        bytes.name(), kMaxPdfSeconds);
  }
  if (result.status != 0) {
    throw Error("{}: pdftotext cannot read it ({:.200}); mend or remove this file", bytes.name(),
                split(trim(result.err), '\n').back());
  }
  return result;
}

/// The first error that may have cost some text. Poppler mends a broken table of objects.
std::string_view first_damage(std::string_view messages) {
  for (const std::string_view line : split(messages, '\n')) {
    const std::string lower = ascii_lower(line);
    const auto has = [&](const char* word) { return lower.find(word) != std::string::npos; };
    if (has("error") &&
        std::ranges::none_of(std::array{"xref", "trailer", "annot", "optional content"}, has))
      return is_utf8(line) ? line : "Syntax Error";
  }
  return {};
}

void warn_of_lost_text(const std::vector<PdfPage>& pages, std::string_view damage,
                       InputFile& input) {
  FirstFew blank;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    if (pages[page].lines.empty()) blank.add(std::to_string(page + 1));
  }
  const std::string which =
      blank.count() == 0 ? "" : fmt::format("; pages without text: {}", blank.names());
  if (!damage.empty()) {
    input.remarks.warn(
        "damaged PDF files",
        fmt::format(
            "{}: this PDF is damaged, and some of its text may be lost ({:.200}{}); look for a "
            "sound copy",
            input.name(), printable(damage), which));
  } else if (2 * blank.count() > pages.size() || pages.empty()) {
    input.remarks.warn(
        "PDF files without text",
        fmt::format(
            "{}: this PDF has no text{}; if it is a scan, have its text recognised first, as "
            "with ocrmypdf",
            input.name(),
            blank.count() == pages.size() ? "" : " on most pages (" + blank.names() + ")"));
  }
}

}  // namespace

std::unique_ptr<PassageReader> open_pdf(InputFile& input) {
  const SubprocessResult result = run_pdftotext(input.bytes);
  // What comes before is the file's title and the like, in any bytes.
  const std::string_view layout =
      std::string_view(result.out).substr(std::min(result.out.find("\n<doc>"), result.out.size()));
  if (!is_utf8(layout))
    throw Error("{}: pdftotext gave text that is not valid UTF-8; mend or remove this file",
                input.name());
  std::vector<PdfPage> pages = parse_pdf_layout(layout);
  warn_of_lost_text(pages, first_damage(result.err), input);
  remove_running_heads(pages);
  std::vector<Passage> passages;
  Prose prose(start_of({input.name()}), passages);
  add_pdf_prose(pages, input.settings.line_ends, prose);
  return reader_of(std::move(passages));
}

}  // namespace pds
