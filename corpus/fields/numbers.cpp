#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/quantities.hpp"

namespace pds {
namespace {

/// Removes the mark that parts thousands from the start of `text`, if it has one.
bool take_thousands_mark(std::string_view& text, char decimal_mark) {
  for (const std::string_view mark :
       {decimal_mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f", "\u2009"}) {
    if (take_start(text, mark)) return true;
  }
  return false;
}

std::optional<long double> unsigned_number(std::string_view text, char decimal_mark) {
  constexpr std::size_t kMostDigits = 19;
  std::string plain(take_while(text, is_digit));
  const bool starts_groups = !plain.empty() && plain.size() <= 3 && plain[0] != '0';
  while (take_thousands_mark(text, decimal_mark)) {
    const std::string_view group = take_while(text, is_digit);
    if (!starts_groups || group.size() != 3) return std::nullopt;
    plain += group;
  }
  if (plain.size() > kMostDigits) return std::nullopt;
  if (take_start(text, {&decimal_mark, 1})) {
    const std::string_view fraction = take_while(text, is_digit);
    if (fraction.empty()) return std::nullopt;
    if (fraction.find_first_not_of('0') != std::string_view::npos) (plain += '.') += fraction;
    if (plain.empty()) plain = "0";
  }
  if (plain.empty()) return std::nullopt;
  plain += text;  // An exponent, or what makes it no number.
  if (const auto whole = parse_number<std::uint64_t>(plain)) return *whole;
  const auto number = parse_number<double>(plain);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

std::string with_ascii_digits(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  constexpr UChar32 kFullWidthOffset = 0xfee0;
  std::string plain;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, text.size(), code);
    if (code >= kFullWidthOffset + '!' && code <= kFullWidthOffset + '~') {
      plain += static_cast<char>(code - kFullWidthOffset);
    } else if (u_isdigit(code) != 0) {
      plain += static_cast<char>('0' + u_charDigitValue(code));
    } else {
      plain += text.substr(start, at - start);
    }
  }
  return plain;
}

Alternatives read_number(std::string_view text) {
  const int sign =
      !take_start(text, "+") && (take_start(text, "-") || take_start(text, "\u2212")) ? -1 : 1;
  const auto with = [&](char decimal_mark) -> std::optional<Extent> {
    const auto number = unsigned_number(text, decimal_mark);
    return number ? std::optional(Extent{sign * *number, sign * *number}) : std::nullopt;
  };
  const std::optional<Extent> with_point = with('.');
  return {with_point, text.find_first_of(".,") == std::string_view::npos ? with_point : with(',')};
}

}  // namespace pds
