#include "base/io/line_reader.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/io/byte_source.hpp"
#include "base/io/long_record.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kEncodingRemedy =
    "save the file as UTF-8, or, for corpus text, name its encoding with --encoding";

/// The encoding that a byte order mark names; empty without one.
std::string_view marked_encoding(std::span<const char> start) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(
      start.data(), static_cast<int>(std::min<std::size_t>(start.size(), 4)), nullptr, &status);
  const std::string_view found = name != nullptr ? name : "";
  // ICU also knows marks of rare encodings, which are ordinary characters in common ones.
  return found == "UTF-8" || found.ends_with("LE") || found.ends_with("BE") ? found : "";
}

}  // namespace

/// Turns a stream of bytes into UTF-8 with LF line ends.
class TextDecoder {
 public:
  explicit TextDecoder(const std::string& encoding) { set_encoding(encoding); }

  /// Before the first bytes.
  void set_encoding(const std::string& encoding, bool marks_invalid = false) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(),
                        marks_invalid ? UCNV_TO_U_CALLBACK_SUBSTITUTE : UCNV_TO_U_CALLBACK_STOP,
                        nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status) != 0) {
      throw UsageError("unknown encoding '{}'; use a name such as UTF-8, UTF-16 or windows-1252",
                       encoding);
    }
  }

  /// Appends to `text`; no bytes end the stream. Stops at invalid bytes, and returns false.
  bool decode(std::span<const char> bytes, std::string& text) {
    const std::size_t start = text.size();
    const char* source = bytes.empty() ? "" : bytes.data();
    const char* const source_end = source + bytes.size();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
      const std::size_t filled = text.size();
      text.resize(filled + bytes.size() + 64);
      char* target = text.data() + filled;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, text.data() + text.size(), &source,
                     source_end, pivot_.data(), &pivot_source_, &pivot_target_,
                     pivot_.data() + pivot_.size(), /*reset=*/0,
                     /*flush=*/static_cast<UBool>(bytes.empty()), &status);
      text.resize(target - text.data());
    }
    unify_line_ends(text, start);
    return U_SUCCESS(status) != 0;
  }

 private:
  void unify_line_ends(std::string& text, std::size_t start) {
    if (!after_return_ && text.find('\r', start) == std::string::npos) return;
    std::size_t kept = start;
    for (std::size_t i = start; i < text.size(); ++i) {
      const char byte = text[i];
      if (byte != '\n' || !after_return_) text[kept++] = byte == '\r' ? '\n' : byte;
      after_return_ = byte == '\r';
    }
    text.resize(kept);
  }

  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  bool after_return_ = false;
};

struct LineReader::State {
  State(ByteSource& bytes, const std::string& encoding_name)
      : encoding(encoding_name), decoder(encoding_name), source(&bytes) {}
  State(std::unique_ptr<ByteSource> bytes, const std::string& encoding_name)
      : State(*bytes, encoding_name) {
    owned_source = std::move(bytes);
  }

  std::string encoding;
  TextDecoder decoder;
  ByteSource* source;
  std::unique_ptr<ByteSource> owned_source;
  bool normalises = true;
  bool marks_invalid = false;
  bool started = false;
  std::string text;  ///< Decoded; what lies before `start` has been returned.
  std::size_t start = 0;
  std::string normalised;  ///< The last piece, if NFC changed it.
  std::uint64_t line = 0;
  bool inside_line = false;
  bool ended = false;
  std::string problem;  ///< What is wrong with the bytes that follow `text`.

  std::string_view unread() const { return std::string_view(text).substr(start); }

  Error error_ahead(std::string_view message) const {
    return error_at(source->name(), line + (inside_line ? 0 : 1), message);
  }

  void refill() {
    if (!problem.empty()) throw error_ahead(fmt::format("{}; {}", problem, kEncodingRemedy));
    text.erase(0, start);
    start = 0;
    const std::size_t known = text.size();
    const auto bytes = source->read_some();
    if (!std::exchange(started, true) && !marked_encoding(bytes).empty()) {
      encoding = marked_encoding(bytes);
      decoder.set_encoding(encoding, marks_invalid);
    }
    if (!decoder.decode(bytes, text))
      problem = fmt::format("bytes that are not valid {}", encoding);
    if (const auto zero = text.find('\0', known); zero != std::string::npos) {
      text.resize(zero);
      problem = "a zero byte, as in UTF-16 or a file that is not text";
    }
    ended = bytes.empty() && problem.empty();
  }

  /// The length of the next line, or of its next piece if it is long and `may_cut`.
  std::size_t find_end(bool may_cut, bool& ends_line) {
    for (std::size_t searched = 0;; refill()) {
      const std::string_view ahead = unread();
      const std::size_t newline = ahead.find('\n', searched);
      ends_line = newline != std::string_view::npos || ended;
      if (ends_line) return std::min(newline, ahead.size());
      if (may_cut && ahead.size() > kPieceBytes) {
        const std::size_t space = ahead.find_first_of(" \t", std::max(searched, kPieceBytes));
        if (space != std::string_view::npos) return space;
      }
      if (ahead.size() > kMaxLineBytes) {
        throw error_ahead(
            fmt::format("{} is longer than the limit of {} MB; is this the right file?",
                        may_cut ? "a word" : "the line", kMaxLineBytes >> 20));
      }
      require_room_for_record(source->name(), searched, ahead.size());
      searched = ahead.size();
    }
  }

  bool next(bool may_cut, std::string_view& piece, bool& ends_line) {
    const std::size_t length = find_end(may_cut, ends_line);
    if (unread().empty() && !inside_line) return false;
    piece = unread().substr(0, length);
    start = std::min(text.size(), start + length + (ends_line ? 1 : 0));
    if (!inside_line) {
      ++line;
      // Not on the first line alone: files get joined.
      while (piece.starts_with(kByteOrderMark)) piece.remove_prefix(kByteOrderMark.size());
    }
    inside_line = !ends_line;
    if (normalises && !is_nfc(piece)) piece = normalised = to_nfc(piece);
    return true;
  }
};

LineReader::LineReader(const std::filesystem::path& path, const std::string& encoding,
                       bool decompress)
    : state_(std::make_unique<State>(std::make_unique<ByteSource>(path, decompress), encoding)) {}

LineReader::LineReader(std::unique_ptr<ByteSource> source)
    : state_(std::make_unique<State>(std::move(source), "UTF-8")) {}

LineReader::LineReader(ByteSource& source, const std::string& encoding)
    : state_(std::make_unique<State>(source, encoding)) {}

LineReader::~LineReader() = default;

void LineReader::keep_unnormalised() {
  state_->normalises = false;
}

void LineReader::mark_invalid_bytes() {
  state_->marks_invalid = true;
  state_->decoder.set_encoding(state_->encoding, state_->marks_invalid);
}

std::string LineReader::read_all(std::size_t limit, std::string_view what) {
  std::string& text = state_->text;
  while (!state_->ended) {
    if (!state_->problem.empty()) state_->line = std::count(text.begin(), text.end(), '\n');
    state_->refill();
    if (text.size() > limit) throw too_large(name(), limit, what);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return std::exchange(text, {});
}

bool LineReader::next(std::string_view& line) {
  bool ends_line = false;
  return state_->next(/*may_cut=*/false, line, ends_line);
}

bool LineReader::next_piece(std::string_view& piece, bool& ends_line) {
  return state_->next(/*may_cut=*/true, piece, ends_line);
}

bool LineReader::line_at_hand() const {
  return state_->ended || state_->unread().find('\n') != std::string_view::npos;
}

std::uint64_t LineReader::line_number() const {
  return state_->line;
}
const std::string& LineReader::name() const {
  return state_->source->name();
}
std::uint64_t LineReader::stored_bytes_read() const {
  return state_->source->stored_bytes_read();
}

}  // namespace pds
