#include "corpus/readers/symbol_font.hpp"

#include <unicode/unistr.h>

namespace pds {

std::string symbol_font_character(char32_t code) {
  // Adobe's Symbol encoding, from 0x20 and from 0xA0.
  constexpr std::u16string_view kLower =
      u" !∀#∃%&∋()∗+,−./"
      u"0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
  constexpr std::u16string_view kUpper =
      u"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";
  static_assert(kLower.size() == 0x7f - 0x20 && kUpper.size() == 0xe6 - 0xa0);
  code &= 0xff;
  std::string text;
  if (code - 0x20 < kLower.size()) icu::UnicodeString(kLower[code - 0x20]).toUTF8String(text);
  if (code - 0xa0 < kUpper.size()) icu::UnicodeString(kUpper[code - 0xa0]).toUTF8String(text);
  return code == 0xf1 ? "⟩" : code == 0xf2 ? "∫" : text;
}

std::string with_symbols(std::string_view text, bool is_in_font) {
  if (!is_in_font && text.find('\xef') == std::string_view::npos) return std::string(text);
  const auto wide =
      icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
  std::string read;
  for (std::int32_t at = 0; at < wide.length(); at = wide.moveIndex32(at, 1)) {
    const UChar32 code = wide.char32At(at);
    // Word shows its own "µ" and "°" in any font.
    if (code >> 8 == 0xf0 || (is_in_font && code > ' ' && code < 0x7f)) {
      read += symbol_font_character(static_cast<char32_t>(code));
    } else {
      icu::UnicodeString(code).toUTF8String(read);
    }
  }
  return read;
}

}  // namespace pds
