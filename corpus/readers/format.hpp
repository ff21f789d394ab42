#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/byte_source.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/readers/remarks.hpp"

// What the reader of an input format is given, and what it builds its passages with.
namespace pds {

/// Of formats that are parsed whole: HTML and Markdown, and the others.
inline constexpr std::size_t kMaxPageBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxDocumentBytes = std::size_t{256} << 20;
/// Of XML, JSON and Markdown. HTML may go deeper, since its unclosed tags nest.
inline constexpr int kMaxNesting = 100;
inline constexpr int kMaxHtmlNesting = 1000;
inline constexpr std::size_t kMaxDocumentFields = 1000;
/// A longer value is left out, with a warning.
inline constexpr std::size_t kMaxFieldBytes = 4096;

/// A file, or a member of an archive. It outlives its reader.
struct InputFile {
  ByteSource& bytes;
  const CorpusSettings& settings;
  Remarks& remarks;
  /// In lower case, without the dot, and not that of a compression: "jsonl" for "a.JSONL.gz".
  std::string extension;
  /// Whether it is all the input, rather than one of many files or a member of an archive.
  bool alone = false;
  /// What it is read as. A reader that finds another format inside changes this.
  InputFormat format = InputFormat::kText;

  const std::string& name() const { return bytes.name(); }
};

/// Thrown by an Opener for a sound file that holds no documents. Among others, it is left out.
class NoDocuments : public Error {
 public:
  /// `kind` names such files in the summary, as in "without prose".
  NoDocuments(const char* kind_of_file, const Error& error) : Error(error), kind(kind_of_file) {}
  const char* kind;
};

using Opener = std::unique_ptr<PassageReader>(InputFile& input);
/// Tells a format by the first bytes of a file and its extension, where that leaves room for doubt.
using Recogniser = bool(std::string_view start, std::string_view extension);

/// A reader that makes some passages at a time, as a rule those of one document.
class DocumentReader : public PassageReader {
 public:
  bool next(Passage& passage) final;

 protected:
  /// Appends any number of passages; false at the end.
  virtual bool read_more(std::vector<Passage>& passages) = 0;

 private:
  std::vector<Passage> ready_;
  std::size_t taken_ = 0;
};

/// Yields passages that have all been made.
std::unique_ptr<PassageReader> reader_of(std::vector<Passage> passages);

/// Adds a field with its white space tidied, unless the value is empty or the name is taken.
void add_field(Document& document, std::string_view name, std::string_view value);
/// Adds the fields "date" and "year".
void add_date(Document& document, std::string_view date);

/// An empty passage at the start of a document, to be copied for each of its passages.
Passage start_of(Document document);
/// The same for a document with fields, which are held to their limits.
Passage start_of(Document document, Remarks& remarks);

/// Splits plain text into copies of `model`, as a file of that text would be split.
void append_plain_text(std::string_view text, const Passage& model, LineEnds line_ends,
                       std::vector<Passage>& passages);

/// Whether these lines of raw text were broken to fit a width, rather than at the ends of
/// sentences or paragraphs: they are punctuated, and most stop in the middle of a sentence.
bool is_hard_wrapped(std::span<const std::string_view> lines);

/// Whether the next `count` bytes are UTF-8 that goes beyond ASCII, which text in another encoding
/// hardly ever is.
bool shows_utf8(ByteSource& bytes, std::size_t count);

}  // namespace pds
