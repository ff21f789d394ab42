#include <algorithm>
#include <deque>
#include <utility>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/readers/format.hpp"
#include "corpus/readers/other_format.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// A longer paragraph is passed on in parts, so that memory does not grow with it.
constexpr std::size_t kPassageBytes = 128 << 10;
/// How much of a file decides whether it is hard-wrapped.
constexpr std::size_t kSampleBytes = 64 << 10;

bool is_blank_line(std::string_view line) {
  line = trim(line);
  if (line.empty() || is_ascii(line.front())) return line.empty();
  Skeleton skeleton;
  skeleton.assign(line);
  return trim(skeleton.text).empty();
}

/// Whether a word goes on in the next line, even where other line ends end sentences.
bool ends_inside_word(std::string_view line) {
  return !line.empty() && !is_ascii(line.back()) &&
         (line.ends_with(kSoftHyphen) || line.ends_with("¬") || line.ends_with("⸗"));
}

/// Where a sentence starts after white space, near the end of `text` if one does. Else its size.
std::size_t late_sentence_start(std::string_view text, const Language& language) {
  for (const std::size_t tail : {std::size_t{4096}, text.size()}) {
    std::vector<std::string_view> words;
    std::vector<std::size_t> lengths;
    const std::size_t space = text.find_first_of(" \n", text.size() - tail);
    language.split(text.substr(std::min(space, text.size())), words, lengths);
    std::size_t start = text.size();
    for (std::size_t next = 0; const std::size_t length : lengths) {
      next += length;
      if (next < words.size() && is_blank(words[next].data()[-1]))
        start = words[next].data() - text.data();
    }
    if (start < text.size()) return start;
  }
  return text.size();
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

/// The sample that a file of these lines would be judged by.
std::span<const std::string_view> first_lines(std::span<const std::string_view> lines) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; bytes < kSampleBytes && count < lines.size(); ++count) {
    bytes += lines[count].size() + 1;
  }
  return lines.first(count);
}

class TextReader : public PassageReader {
 public:
  explicit TextReader(InputFile& input)
      : lines_(input.bytes, input.settings.encoding),
        language_(language_of(input.settings.language)),
        remarks_(input.remarks),
        model_(start_of({input.name()})) {
    const CorpusSettings& settings = input.settings;
    const std::vector<std::string_view> sample = take_sample();
    const bool automatic = settings.line_ends == LineEnds::kAuto;
    wrapped_ = automatic ? is_hard_wrapped(sample) : settings.line_ends == LineEnds::kSpace;
    if (automatic && !wrapped_) next_check_ = bytes_;
    if (const std::string_view format = other_format(lines_.name(), sample); !format.empty()) {
      remarks_.warn("files that may not be raw text",
                    fmt::format("{} is being read as raw text; did you mean --input-format {}?",
                                lines_.name(), format));
    }
  }

  bool next(Passage& passage) override {
    passage = model_;
    passage.text = std::exchange(carried_, {});
    passage.line = carried_line_;
    while (read_piece()) {
      if (passage.text.empty()) passage.line = piece_.line;
      const bool blank = piece_.starts_line && piece_.ends_line && is_blank_line(piece_.text);
      if (!blank) passage.text += piece_.text;
      if (blank || (piece_.ends_line && !wrapped_ && !ends_inside_word(piece_.text))) {
        if (passage.text.empty()) continue;
        break;
      }
      if (piece_.ends_line) passage.text += '\n';
      if (passage.text.size() > kPassageBytes) {
        carry_last_sentence(passage);
        break;
      }
    }
    return !passage.text.empty();
  }

 private:
  struct Piece {
    std::string text;
    std::uint64_t line = 0;
    bool starts_line = true;
    bool ends_line = true;
  };

  bool read_from_file(Piece& piece) {
    std::string_view text;
    const std::uint64_t last_line = lines_.line_number();
    if (!lines_.next_piece(text, piece.ends_line)) return false;
    bytes_ += text.size() + 1;
    piece.text = text;
    piece.line = lines_.line_number();
    piece.starts_line = piece.line != last_line;
    return true;
  }

  bool read_piece() {
    if (sample_.empty() && bytes_ >= next_check_) check_still_unwrapped();
    if (sample_.empty()) return read_from_file(piece_);
    piece_ = std::move(sample_.front());
    sample_.pop_front();
    return true;
  }

  /// Reads ahead. The views last until the next piece is read.
  std::vector<std::string_view> take_sample() {
    std::vector<std::string_view> lines;
    for (std::size_t bytes = 0; bytes < kSampleBytes && read_from_file(piece_);) {
      bytes += piece_.text.size() + 1;
      lines.emplace_back(sample_.emplace_back(piece_).text);
    }
    return lines;
  }

  /// Files that were joined may differ. The samples thin out, so as to cost next to nothing.
  void check_still_unwrapped() {
    constexpr std::size_t kFewestLines = 20;
    const std::vector<std::string_view> sample = take_sample();
    next_check_ = bytes_ + bytes_ / 16;
    if (sample.size() < kFewestLines || !is_hard_wrapped(sample)) return;
    next_check_ = UINT64_MAX;
    remarks_.warn("files that are hard-wrapped in part",
                  fmt::format("{}:{}: the text here looks hard-wrapped, unlike its start, and each "
                              "line end is ending a "
                              "sentence; give --line-ends space, or its parts as separate files",
                              lines_.name(), sample_.front().line));
  }

  /// Keeps back the end of an unfinished paragraph, since its sentence may go on.
  void carry_last_sentence(Passage& passage) {
    const std::size_t start = late_sentence_start(passage.text, language_);
    carried_ = passage.text.substr(start);
    passage.text.resize(start);
    carried_line_ = passage.line + std::count(passage.text.begin(), passage.text.end(), '\n');
  }

  LineReader lines_;
  const Language& language_;
  Remarks& remarks_;
  Passage model_;
  std::deque<Piece> sample_;
  Piece piece_;
  bool wrapped_ = false;
  std::uint64_t bytes_ = 0;
  std::uint64_t next_check_ = UINT64_MAX;
  std::string carried_;
  std::uint64_t carried_line_ = 0;
};

class TokensReader : public PassageReader {
 public:
  explicit TokensReader(InputFile& input)
      : lines_(input.bytes, input.settings.encoding), model_(start_of({input.name()})) {}

  bool next(Passage& passage) override {
    std::string_view piece;
    bool ends_line = false;
    if (!lines_.next_piece(piece, ends_line)) return false;
    passage = model_;
    passage.line = lines_.line_number();
    passage.text = piece;
    passage.is_tokens = true;
    return true;
  }

 private:
  LineReader lines_;
  Passage model_;
};

}  // namespace

void append_plain_text(std::string_view text, const Passage& model, LineEnds line_ends,
                       std::vector<Passage>& passages) {
  std::string clean;
  if (text.find('\r') != std::string_view::npos) text = clean = with_line_feeds(text);
  if (!is_nfc(text)) text = clean = to_nfc(text);
  const std::vector<std::string_view> lines = split(text, '\n');
  const bool wrapped = line_ends == LineEnds::kAuto ? is_hard_wrapped(first_lines(lines))
                                                    : line_ends == LineEnds::kSpace;
  bool runs_on = false;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const bool blank = is_blank_line(lines[index]);
    if (!blank && runs_on) {
      passages.back().text.append("\n").append(lines[index]);
    } else if (!blank) {
      Passage& passage = passages.emplace_back(model);
      passage.text = lines[index];
      if (!model.on_one_line) passage.line += index;
    }
    runs_on = !blank && (wrapped || ends_inside_word(lines[index]));
  }
}

std::unique_ptr<PassageReader> open_text(InputFile& input) {
  return std::make_unique<TextReader>(input);
}

std::unique_ptr<PassageReader> open_tokens(InputFile& input) {
  return std::make_unique<TokensReader>(input);
}

}  // namespace pds
