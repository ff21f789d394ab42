#include <algorithm>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/format.hpp"

namespace pds {
namespace {

/// "*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***", in any of its spellings over the years.
bool is_gutenberg_mark(std::string_view line, std::string_view word) {
  line = trim(line);
  if (!line.starts_with("***")) return false;
  const std::string words = ascii_lower(trim(line.substr(3, 80)));
  return words.starts_with(word) && words.find("project gutenberg") != std::string::npos;
}

bool starts_book(std::string_view line) {
  // The oldest books have their licence in front, and no START line.
  return is_gutenberg_mark(line, "start of") ||
         (line.starts_with("*END") && line.find("SMALL PRINT") != std::string_view::npos);
}

/// Older books announce their end before the mark.
bool ends_book(std::string_view line) {
  const std::string start = ascii_lower(line.substr(0, 32));
  return is_gutenberg_mark(line, "end of") ||
         (start.starts_with("end of ") && start.find("project gutenberg") != std::string::npos);
}

/// A lone underscore opens or closes italics. A run of them is a blank, as in "Mr. B____".
void append_without_italics(std::string_view line, std::string& text) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool lone =
        line[at] == '_' && (at == 0 || line[at - 1] != '_') && line.substr(at, 2) != "__";
    if (!lone) text += line[at];
  }
}

/// Reads one book, or several that were joined.
class GutenbergReader : public DocumentReader {
 public:
  explicit GutenbergReader(InputFile& input)
      : input_(input), lines_(input.bytes, input.settings.encoding) {}

 private:
  bool read_more(std::vector<Passage>& passages) override {
    Document book{input_.name(), books_ == 0 ? 1 : lines_.line_number() + 1};
    if (!read_header(book)) return false;
    ++books_;
    Passage model = start_of(std::move(book), input_.remarks);
    model.line = lines_.line_number() + 1;
    const std::size_t first = passages.size();
    const LineEnds line_ends = input_.settings.line_ends;
    append_plain_text(read_text(), model,
                      line_ends == LineEnds::kAuto ? LineEnds::kSpace : line_ends, passages);
    // The volunteers' credit stands after the START line.
    if (first < passages.size() && (passages[first].text.starts_with("Produced by ") ||
                                    passages[first].text.starts_with("E-text prepared by "))) {
      passages.erase(passages.begin() + static_cast<std::ptrdiff_t>(first));
    }
    return true;
  }

  /// Up to the START line; false if there is none.
  bool read_header(Document& book) {
    // The licence of one book and the header of the next come to about 20 KB.
    constexpr std::size_t kLongestLicence = 40 << 10;
    std::string banner;
    std::size_t bytes = 0;
    std::string_view line;
    bool found = false;
    while (!found && lines_.next(line)) {
      found = starts_book(line);
      bytes += line.size();
      for (const std::string_view label : {"Title:", "Author:", "Language:"}) {
        if (line.starts_with(label))
          add_field(book, ascii_lower(label.substr(0, label.size() - 1)),
                    line.substr(label.size()));
      }
      if (const std::size_t at = ascii_lower(line).find("gutenberg ebook of ");
          at != std::string::npos)
        banner = line.substr(at + 19);
    }
    if (!found && books_ == 0)
      throw Error(
          "{}: there is no line '*** START OF THE PROJECT GUTENBERG EBOOK'; for plain text, give "
          "--input-format text",
          input_.name());
    if (bytes > kLongestLicence) {
      input_.remarks.warn(
          "files with text outside their books",
          fmt::format("{}:{}: more than a licence lies outside the START and END lines here, and "
                      "is left out; to keep it, give --input-format text",
                      input_.name(), book.line));
    }
    const std::size_t by = banner.rfind(", by ");
    add_field(book, "title", banner.substr(0, by));
    if (by != std::string::npos) add_field(book, "author", banner.substr(by + 5));
    // A long title carries the START line over to the next.
    if (found && line.starts_with("***") && !trim(line).ends_with('*')) start_runs_on_ = true;
    return found;
  }

  std::string read_text() {
    std::string text;
    for (std::string_view line; lines_.next(line); text += '\n') {
      if (ends_book(line)) return text;
      if (!std::exchange(start_runs_on_, false) || !trim(line).ends_with("***"))
        append_without_italics(line, text);
      if (text.size() > kMaxDocumentBytes)
        throw too_large(input_.name(), kMaxDocumentBytes, "a book");
    }
    input_.remarks.warn(
        "books without an END line",
        fmt::format("{}: the book has no END line; the file may be cut short", input_.name()));
    return text;
  }

  InputFile& input_;
  LineReader lines_;
  std::uint64_t books_ = 0;
  bool start_runs_on_ = false;
};

}  // namespace

bool is_gutenberg(std::string_view start, std::string_view extension) {
  const bool plain = extension.empty() || extension == "txt";
  const std::string_view top = start.substr(0, 512);
  const bool named = top.find("Project Gutenberg") != std::string_view::npos ||
                     top.find("PROJECT GUTENBERG") != std::string_view::npos;
  if (start.starts_with("\uFEFF")) start.remove_prefix(3);
  return plain && named &&
         std::ranges::any_of(split(start, start.find('\n') == std::string_view::npos ? '\r' : '\n'),
                             starts_book);
}

std::unique_ptr<PassageReader> open_gutenberg(InputFile& input) {
  return std::make_unique<GutenbergReader>(input);
}

}  // namespace pds
