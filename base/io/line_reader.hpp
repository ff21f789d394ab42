#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace pds {

class ByteSource;

/// The one way that a user's text file is read. Whatever its compression and line ends (LF, CRLF
/// or CR), lines come out as valid UTF-8 in NFC, without a line end or a byte order mark. Bytes
/// that are not valid in `encoding` are an error that names the line. A byte order mark at the
/// start names the encoding in its place.
class LineReader {
 public:
  /// The longest line that `next` returns.
  static constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20;

  /// "-" is standard input. `encoding` is any name that ICU knows; `decompress` is ByteSource's.
  explicit LineReader(const std::filesystem::path& path, const std::string& encoding = "UTF-8",
                      bool decompress = true);
  /// The UTF-8 text that is left in `source`.
  explicit LineReader(std::unique_ptr<ByteSource> source);
  /// The text that is left in `source`, which must outlive the reader.
  LineReader(ByteSource& source, const std::string& encoding);
  ~LineReader();

  /// Turns NFC off, for markup: a combining mark would fuse with the n of JSON's \n, or with a >.
  void keep_unnormalised();
  /// Gives U+FFFD for invalid bytes in place of an error. The caller must report them.
  void mark_invalid_bytes();

  /// The next line, valid until the next call; false at the end.
  bool next(std::string_view& line);
  /// Like `next`, for lines of any length: a line of more than about a megabyte comes in pieces,
  /// cut at white space, and `ends_line` is true for the last of them.
  bool next_piece(std::string_view& piece, bool& ends_line);

  /// The whole text, not normalised, in place of its lines. More than `limit` bytes of UTF-8 are an
  /// error, which calls the input `what`.
  std::string read_all(std::size_t limit, std::string_view what);

  /// Whether `next` would return without waiting for input.
  bool line_at_hand() const;

  /// Of the line last returned, from 1.
  std::uint64_t line_number() const;
  const std::string& name() const;
  std::uint64_t stored_bytes_read() const;
  /// An error at the line last returned.
  Error error(std::string_view message) const { return error_at(name(), line_number(), message); }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pds
