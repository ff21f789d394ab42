#include "corpus/word_breaks.hpp"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <memory>

#include "base/error.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

bool has_unspaced_script(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0xe0) continue;  // All are past U+07FF.
    const auto c = static_cast<UChar32>(first_character(text.substr(at)));
    const int kind = u_getIntPropertyValue(c, UCHAR_LINE_BREAK);
    if (u_isalpha(c) && (kind == U_LB_IDEOGRAPHIC || kind == U_LB_COMPLEX_CONTEXT)) return true;
  }
  return false;
}

/// Calls `visit` with each stretch of the text between two of the iterator's breaks.
template <class Visit>
void for_each_stretch(icu::BreakIterator& breaks, std::string_view text, const Visit& visit) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  breaks.setText(utf8.getAlias(), status);
  for (std::int32_t begin = breaks.first(), end = 0;
       (end = breaks.next()) != icu::BreakIterator::DONE; begin = end) {
    visit(text.substr(begin, end - begin));
  }
}

}  // namespace

void split_unspaced(std::string_view letters, std::vector<std::string_view>& words) {
  if (!has_unspaced_script(letters)) return words.push_back(letters);
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  if (!breaks) throw Error("ICU's rules for word breaks are not installed");
  for_each_stretch(*breaks, letters, [&](std::string_view word) { words.push_back(word); });
}

}  // namespace pds
