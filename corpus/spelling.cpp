#include "corpus/spelling.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {
namespace {

constexpr char kAttached = '\0';
constexpr UChar32 kZeroWidthSpace = 0x200b;

/// The ASCII spelling of a typographic character; empty for any other.
std::string_view plain_form(UChar32 c) {
  // clang-format off
  switch (c) {
    case U'‘': case U'’': case U'‚': case U'‛': case U'ʼ': case U'´': return "'";
    case U'“': case U'”': case U'„': case U'‟': case U'«': case U'»': return "\"";
    case U'‐': case U'‑': case U'‒': case U'–': case U'−': return "-";
    case U'—': case U'―': return "--";
    case U'…': return "...";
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

char skeleton_of(UChar32 c) {
  if (c < 0) return kSymbol;
  if (c < 0x80) return is_blank(static_cast<char>(c)) ? ' ' : static_cast<char>(c);
  if (c == U'–' || c == U'—' || c == U'―') return kDash;
  if (c == U'…') return kEllipsis;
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

}  // namespace

void Skeleton::assign(std::string_view original) {
  text.clear();
  offsets.clear();
  for_each_character(original, [&](UChar32 c, std::int32_t begin, std::int32_t /*end*/) {
    char stand_in = skeleton_of(c);
    if (stand_in == kAttached) {
      if (!text.empty() && text.back() != ' ') return;
      stand_in = u_charType(c) == U_FORMAT_CHAR ? ' ' : kSymbol;
    }
    text += stand_in;
    offsets.push_back(begin);
  });
  offsets.push_back(static_cast<std::uint32_t>(original.size()));
}

std::string plain_spelling(std::string_view word) {
  if (std::all_of(word.begin(), word.end(), is_ascii)) return std::string(word);
  std::string result;
  for_each_character(word, [&](UChar32 c, std::int32_t begin, std::int32_t end) {
    if (is_invisible(c)) return;
    const std::string_view plain = plain_form(c);
    result += plain.empty() ? word.substr(begin, end - begin) : plain;
  });
  return result.empty() ? std::string(word) : result;
}

std::string make_token(std::string_view lemma, Pos pos) {
  const bool ascii = std::all_of(lemma.begin(), lemma.end(), is_ascii);
  std::string token = ascii ? ascii_lower(lemma) : to_nfc(to_lower(plain_spelling(lemma)));
  std::replace_if(token.begin(), token.end(), is_blank, '_');
  if (token == kRareLemma ||
      (pos == Pos::kNone && is_any_of(token, {"<s>", "</s>", "<unk>", "_"}))) {
    token.insert(0, 1, '\\');
  }
  if (pos != Pos::kNone) token.append(1, '/').append(pos_name(pos));
  return token;
}

}  // namespace pds
