#include "corpus/spelling.hpp"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {
namespace {

constexpr char kAttached = '\0';
constexpr UChar32 kZeroWidthSpace = 0x200b;
constexpr UChar32 kZeroWidthJoiner = 0x200d;
constexpr UChar32 kDotAbove = 0x307;
constexpr UChar32 kSmallEAbove = 0x364;  ///< The umlaut of old German print.
constexpr UChar32 kKeycap = 0x20e3;
constexpr UChar32 kGeresh = 0x5f3;
constexpr UChar32 kGershayim = 0x5f4;
constexpr UChar32 kBlackFlag = 0x1f3f4;

/// The ASCII spelling of a typographic character; empty for any other.
std::string_view plain_form(UChar32 c) {
  // clang-format off
  switch (c) {
    case U'‘': case U'’': case U'‚': case U'‛': case U'ʼ': case U'´': case U'＇': return "'";
    case U'“': case U'”': case U'„': case U'‟': case U'«': case U'»': return "\"";
    case U'‐': case U'‑': case U'‒': case U'–': case U'−': case U'⸗': return "-";
    case U'—': case U'―': return "--";
    case U'…': return "...";
    case U'İ': return "I";  // Its lower case outside Turkish is an i with a second dot.
    case U'ſ': return "s";
    case U'ꝛ': return "r";
    case U'ﬅ': case U'ﬆ': return "st";
    case U'ﬀ': return "ff";
    case U'ﬁ': return "fi";
    case U'ﬂ': return "fl";
    case U'ﬃ': return "ffi";
    case U'ﬄ': return "ffl";
    default: return "";
  }
  // clang-format on
}

/// Soft hyphens, direction marks and stray byte order marks. The joiners are spelling in Persian.
bool is_invisible(UChar32 c) {
  return u_charType(c) == U_FORMAT_CHAR && !u_hasBinaryProperty(c, UCHAR_JOIN_CONTROL);
}

/// Whether `plain_spelling` is sure to keep the byte.
bool is_plain(char c) {
  return is_ascii(c) && c != '`';
}

bool is_hebrew_letter(UChar32 c) {
  return c >= 0x5d0 && c <= 0x5ea;
}

bool is_regional_indicator(UChar32 c) {
  return c >= 0x1f1e6 && c <= 0x1f1ff;
}

/// The invisible letters that follow a black flag to make that of Wales or Texas.
bool is_flag_tag(UChar32 c) {
  return c >= 0xe0020 && c <= 0xe007f;
}

char skeleton_of(UChar32 c) {
  if (c < 0) return kSymbol;
  if (c < 0x80) return is_blank(static_cast<char>(c)) ? ' ' : static_cast<char>(c);
  if (c == U'–' || c == U'—' || c == U'―') return kDash;
  if (c == U'…') return kEllipsis;
  if (c == U'」' || c == U'』' || c == U'）') return ')';
  if (const std::string_view plain = plain_form(c); !plain.empty()) return plain.front();
  const std::uint32_t category = U_GET_GC_MASK(c);
  if ((category & (U_GC_Z_MASK | U_GC_CC_MASK)) != 0 || c == kZeroWidthSpace) return ' ';
  if ((category & (U_GC_M_MASK | U_GC_CF_MASK)) != 0) return kAttached;
  if ((category & (U_GC_LU_MASK | U_GC_LT_MASK)) != 0) return 'A';
  if ((category & U_GC_L_MASK) != 0) return 'a';
  if ((category & U_GC_ND_MASK) != 0) return '0';
  return u_hasBinaryProperty(c, UCHAR_S_TERM) ? '!' : kSymbol;
}

/// Calls `visit(character, begin, end)` for each character of UTF-8 text.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  for (std::int32_t at = 0; at < size;) {
    const std::int32_t begin = at;
    UChar32 c = 0;
    U8_NEXT(bytes, at, size, c);
    visit(c, begin, at);
  }
}

/// Whether `c` goes on with an emoji, by the rules for grapheme clusters (UAX #29, GB9 to GB13).
/// `base` started the emoji, and `previous` is the character before `c`.
bool continues_emoji(UChar32 base, UChar32 previous, UChar32 c) {
  if (is_regional_indicator(c)) return is_regional_indicator(previous) && previous == base;
  return u_hasBinaryProperty(base, UCHAR_EXTENDED_PICTOGRAPHIC) &&
         (u_hasBinaryProperty(c, UCHAR_EMOJI_MODIFIER) ||
          (previous == kZeroWidthJoiner && u_hasBinaryProperty(c, UCHAR_EXTENDED_PICTOGRAPHIC)));
}

/// Whether punctuation between two letters is spelling: Hebrew צה״ל, Catalan col·legi.
bool is_inside_word(UChar32 before, UChar32 mark, UChar32 after) {
  if (mark == U'·') return (before | 0x20) == 'l' && (after | 0x20) == 'l';
  return (mark == kGershayim || mark == '"' || mark == U'”') && is_hebrew_letter(before) &&
         is_hebrew_letter(after);
}

/// The length of the sequence that follows an ESC; 0 if none does.
std::size_t escape_sequence_length(std::string_view rest) {
  std::size_t at = 0;
  const auto take = [&](char lowest, char highest) {
    const bool fits = at < rest.size() && rest[at] >= lowest && rest[at] <= highest;
    at += fits ? 1 : 0;
    return fits;
  };
  if (!rest.empty() && is_any_of(rest[0], "]PX^_")) {
    // A command string ends at BEL or at ESC \, which is a sequence itself. One that never ends
    // must not swallow the text after it.
    const std::size_t end = rest.find_first_of("\a\x1b\n");
    return end == std::string_view::npos || rest[end] == '\n' ? 1
                                                              : end + (rest[end] == '\a' ? 1 : 0);
  }
  const bool control = take('[', '[');
  while (take(control ? ' ' : '!', control ? '?' : '/')) {
  }
  take('0', '~');
  return at;
}

}  // namespace

char32_t first_character(std::string_view text) {
  if (text.empty()) return 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t at = 0;
  UChar32 c = 0;
  U8_NEXT_OR_FFFD(bytes, at, size, c);
  return c;
}

char32_t last_character(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && (text[--start] & 0xc0) == 0x80) {
  }
  return first_character(text.substr(start));
}

char stand_in_for(char32_t character) {
  const char stand_in = skeleton_of(static_cast<UChar32>(character));
  return stand_in == kAttached ? 'a' : stand_in;
}

bool starts_without_case(std::string_view word) {
  return u_charType(static_cast<UChar32>(first_character(word))) == U_OTHER_LETTER;
}

bool is_unspaced(char32_t character) {
  const auto c = static_cast<UChar32>(character);
  if (c < 0x2e80) return false;
  const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return (width == U_EA_WIDE || width == U_EA_FULLWIDTH || width == U_EA_HALFWIDTH) &&
         u_getIntPropertyValue(c, UCHAR_SCRIPT) != USCRIPT_HANGUL &&
         !u_hasBinaryProperty(c, UCHAR_EMOJI_PRESENTATION) && !u_isUWhiteSpace(c);
}

bool is_emoji(std::string_view word) {
  if (word.empty() || is_ascii(word.back())) return false;
  const auto first = static_cast<UChar32>(first_character(word));
  return u_hasBinaryProperty(first, UCHAR_EMOJI_PRESENTATION) ||
         (u_hasBinaryProperty(first, UCHAR_EMOJI) && word.find("\ufe0f") != std::string_view::npos);
}

void Skeleton::assign(std::string_view original) {
  text.clear();
  offsets.clear();
  if (std::ranges::all_of(original, [](char c) { return c >= ' ' && c < 0x7f; })) {
    text = original;
    offsets.resize(original.size() + 1);
    return std::iota(offsets.begin(), offsets.end(), 0);
  }
  UChar32 base = 0;  // What the last stand-in stands for; 0 after a whole flag.
  UChar32 previous = 0;
  for_each_character(original, [&](UChar32 c, std::int32_t begin, std::int32_t end) {
    char stand_in = skeleton_of(c);
    const UChar32 before = std::exchange(previous, c);
    if (stand_in == kSymbol || stand_in == '"') {
      if (continues_emoji(base, before, c)) {
        if (is_regional_indicator(c)) base = 0;
        return;
      }
      if (c == kGeresh && is_hebrew_letter(base)) return;
      if (is_inside_word(base, c, static_cast<UChar32>(first_character(original.substr(end)))))
        return;
    }
    if (c == '\n' && before == U'\u00ad') stand_in = kAttached;
    if (stand_in == kAttached) {
      if (!text.empty() && text.back() != ' ') {
        if (c == kKeycap) text.back() = kSymbol;
        return;
      }
      stand_in = u_charType(c) == U_FORMAT_CHAR || c == '\n' ? ' ' : kSymbol;
    }
    base = c;
    text += stand_in;
    offsets.push_back(begin);
  });
  offsets.push_back(static_cast<std::uint32_t>(original.size()));
}

std::string plain_spelling(std::string_view word) {
  if (std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  const bool has_letter = std::any_of(word.begin(), word.end(), is_letter);
  std::string result;
  UChar32 kept = 0;
  for_each_character(word, [&](UChar32 c, std::int32_t begin, std::int32_t end) {
    const bool in_flag = is_flag_tag(c) && (kept == kBlackFlag || is_flag_tag(kept));
    if (c == '\n' || (is_invisible(c) && !in_flag) || (c == kDotAbove && kept == 'i')) return;
    const std::string_view plain = c == '`' && has_letter ? "'"
                                   : c == kSmallEAbove    ? "\u0308"
                                                          : plain_form(c);
    result += plain.empty() ? word.substr(begin, end - begin) : plain;
    kept = c;
  });
  return result.empty() ? std::string(word) : result;
}

std::string in_case_of(std::string_view word, std::string_view model) {
  std::vector<UChar32> letters;
  for_each_character(model, [&](UChar32 c, std::int32_t, std::int32_t) { letters.push_back(c); });
  const auto is_capital = [](UChar32 c) { return u_isupper(c) != 0; };
  const auto capitals = std::ranges::count_if(letters, is_capital);
  if (capitals == 0) return std::string(word);
  const bool is_shouted =
      capitals > 1 && std::ranges::none_of(letters, [](UChar32 c) { return u_islower(c) != 0; });
  std::string cased;
  std::size_t index = 0;
  bool agrees = true;  // With the model, so far.
  for_each_character(word, [&](UChar32 c, std::int32_t, std::int32_t) {
    agrees = agrees && index < letters.size() && u_tolower(letters[index]) == c;
    const UChar32 shown = agrees                                                 ? letters[index]
                          : is_shouted || (index == 0 && is_capital(letters[0])) ? u_toupper(c)
                                                                                 : c;
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::int32_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, shown);
    cased.append(bytes.data(), size);
    ++index;
  });
  return cased;
}

std::string make_token(std::string_view lemma, Pos pos) {
  const bool plain = std::all_of(lemma.begin(), lemma.end(), is_plain);
  std::string token = plain ? ascii_lower(lemma) : to_nfc(to_lower(plain_spelling(lemma)));
  std::replace_if(token.begin(), token.end(), is_blank, '_');
  if (token == kRareLemma ||
      (pos == Pos::kNone && is_any_of(token, {"<s>", "</s>", "<unk>", "_"}))) {
    token.insert(0, 1, '\\');
  }
  if (pos != Pos::kNone) token.append(1, '/').append(pos_name(pos));
  return token;
}

std::string without_escape_codes(std::string_view text) {
  std::string shown;
  for (std::size_t escape = 0; (escape = text.find('\x1b')) != std::string_view::npos;) {
    shown += text.substr(0, escape);
    text.remove_prefix(escape + 1);
    text.remove_prefix(escape_sequence_length(text));
  }
  return shown.append(text);
}

}  // namespace pds
