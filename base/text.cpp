#include "base/text.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <numeric>

namespace pds {
namespace {

bool is_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

icu::StringPiece piece_of(std::string_view text) {
  return {text.data(), static_cast<std::int32_t>(text.size())};
}

const icu::Normalizer2& nfc() {
  UErrorCode status = U_ZERO_ERROR;  // The NFC tables are compiled into ICU: this cannot fail.
  return *icu::Normalizer2::getNFCInstance(status);
}

/// Removes and returns the start of `text`: all of it, unless it has a run of combining marks far
/// longer than any script needs. ICU sorts such a run in quadratic time, so it is cut into parts,
/// as in Unicode's stream-safe format (UAX #15). Looking at every kStep-th byte finds the long
/// ones.
std::string_view take_normalizable(std::string_view& text) {
  constexpr std::int32_t kStep = 256;
  constexpr int kMostMarks = 30;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  std::size_t length = text.size();
  for (std::int32_t sample = kStep; sample < size && length == text.size(); sample += kStep) {
    if (U8_IS_SINGLE(bytes[sample])) continue;
    std::int32_t at = sample;
    U8_SET_CP_START(bytes, 0, at);
    for (int marks = 1; at < size && length == text.size(); ++marks) {
      UChar32 c = 0;
      U8_NEXT_OR_FFFD(bytes, at, size, c);
      if (nfc().hasBoundaryBefore(c) != 0) break;
      if (marks == kMostMarks) length = at;
    }
  }
  const std::string_view part = text.substr(0, length);
  text.remove_prefix(length);
  return part;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    fields.push_back(text.substr(0, end));
  }
  return fields;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    std::size_t length = 1;
    while (length < text.size() && !is_space(text[length])) ++length;
    words.push_back(text.substr(0, length));
  }
  return words;
}

std::string to_lower(std::string_view text) {
  std::string lower;
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) {  // Far quicker.
    lower = text;
    for (char& byte : lower)
      byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte;
    return lower;
  }
  icu::StringByteSink<std::string> sink(&lower);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(/*root locale*/ "", 0, piece_of(text), sink, nullptr, status);
  return lower;
}

std::string to_nfc(std::string_view text) {
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  UErrorCode status = U_ZERO_ERROR;
  while (!text.empty())
    nfc().normalizeUTF8(0, piece_of(take_normalizable(text)), sink, nullptr, status);
  return composed;
}

bool is_nfc(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  while (!text.empty()) {
    if (nfc().isNormalizedUTF8(piece_of(take_normalizable(text)), status) == 0) return false;
  }
  return true;
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, piece_of(bytes).data(), piece_of(bytes).size(), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  for (std::int32_t at = 0; at < piece_of(text).size();) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(reinterpret_cast<const std::uint8_t*>(text.data()), at, piece_of(text).size(),
                    c);
    const auto width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

std::string printable(std::string_view text, std::string_view kept) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+0080 to U+009F are controls too.
    const bool high = text[i] == '\xc2' && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    const auto byte = static_cast<unsigned char>(text[high ? ++i : i]);
    if ((!high && byte >= ' ' && byte != 0x7f) || kept.find(text[i]) != std::string_view::npos) {
      shown += text[i];
    } else if (is_space(text[i])) {
      shown += ' ';
    } else {
      shown += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return shown;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string nearest_spelling(std::string_view word, std::span<const std::string> candidates) {
  const auto nearest = std::min_element(candidates.begin(), candidates.end(),
                                        [&](const std::string& a, const std::string& b) {
                                          return edit_distance(word, a) < edit_distance(word, b);
                                        });
  return nearest == candidates.end() ? "" : *nearest;
}

}  // namespace pds
