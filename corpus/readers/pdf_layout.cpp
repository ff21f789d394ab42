#include "corpus/readers/pdf_layout.hpp"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/symbol_font.hpp"
#include "corpus/spelling.hpp"

// The output has a tag on each line. It is not parsed as XML, since a font without a map to Unicode
// puts control characters in it, and a tree would take many times its memory.
namespace pds {
namespace {

struct PdfWord {
  std::string text;
  PdfBox box;
};

PdfBox box_of_tag(std::string_view tag) {
  PdfBox box;
  for (float* side : {&box.left, &box.top, &box.right, &box.bottom}) {
    tag.remove_prefix(std::min(tag.find('"'), tag.size()));
    if (tag.empty()) break;
    const std::size_t end = std::min(tag.find('"', 1), tag.size() - 1);
    const float value = parse_number<float>(tag.substr(1, end - 1)).value_or(0);
    *side = value > -1e6F && value < 1e6F ? value : 0;
    tag.remove_prefix(end + 1);
  }
  return box;
}

/// The words come as they stand on the page, from left to right, even in Arabic and Hebrew.
std::string in_reading_order(const std::string& shown) {
  if (std::ranges::all_of(shown, [](char byte) { return static_cast<unsigned char>(byte) < 0xd6; }))
    return shown;
  const auto visual = icu::UnicodeString::fromUTF8(shown);
  int leftward = 0;
  int rightward = 0;
  for (std::int32_t at = 0; at < visual.length(); ++at) {
    const UCharDirection direction = u_charDirection(visual.char32At(at));
    leftward += direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC ? 1 : 0;
    rightward += direction == U_LEFT_TO_RIGHT ? 1 : 0;
  }
  if (leftward == 0) return shown;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer bidi(ubidi_open());
  ubidi_setReorderingMode(bidi.getAlias(), UBIDI_REORDER_INVERSE_LIKE_DIRECT);
  ubidi_setPara(bidi.getAlias(), visual.getBuffer(), visual.length(),
                2 * leftward > rightward ? 1 : 0, nullptr, &status);
  std::u16string logical(visual.length(), u' ');
  ubidi_writeReordered(bidi.getAlias(), logical.data(), visual.length(), 0, &status);
  std::string text;
  return icu::UnicodeString(logical.data(), visual.length()).toUTF8String(text);
}

/// The word that has the median height, by letters.
const PdfWord& usual_word(std::span<const PdfWord> words) {
  std::vector<const PdfWord*> by_height;
  std::size_t bytes = 0;
  for (const PdfWord& word : words) {
    by_height.push_back(&word);
    bytes += word.text.size();
  }
  std::ranges::stable_sort(by_height, std::greater(),
                           [](const PdfWord* word) { return word->box.height(); });
  std::size_t passed = 0;
  return **std::ranges::find_if(
      by_height, [&](const PdfWord* word) { return 2 * (passed += word->text.size()) >= bytes; });
}

void set_words(PdfLine& line, std::span<const PdfWord> words) {
  const PdfBox usual = usual_word(words).box;
  // On a page that is turned, a word's height is its length.
  const bool is_level =
      line.box.width() >= line.box.height() || words.size() + words[0].text.size() < 5;
  line.size = is_level ? usual.height() : usual.width();
  line.first_word = words[0].box.width();
  const PdfWord* last = nullptr;
  for (const PdfWord& word : words) {
    const PdfBox& box = word.box;
    if (last != nullptr) {
      const float gap = std::max({box.left - last->box.right, last->box.left - box.right,
                                  box.top - last->box.bottom, last->box.top - box.bottom});
      const bool is_initial = last == words.data() && last->text.size() == 1 &&
                              is_upper(last->text[0]) && last->box.height() > 1.8F * line.size;
      if (is_initial && is_any_of(last->text[0], "AIO")) line.text += kPossibleBreak;
      if (!is_initial && gap > 0.07F * line.size) line.text += ' ';
    }
    const bool is_raised = is_level && box.height() < 0.85F * line.size &&
                           box.bottom < usual.bottom - 0.2F * line.size;
    line.text += is_raised ? kRaisedMark + word.text + kRaisedMark : word.text;
    last = &word;
  }
  line.text = in_reading_order(line.text);
}

/// Poppler may take two columns for one block, and their lines in turn.
bool are_in_two_columns(const PdfLine& a, const PdfLine& b) {
  constexpr float kNarrowestEms = 12;
  return a.block == b.block && (a.box.right < b.box.left || b.box.right < a.box.left) &&
         std::min(a.box.width(), b.box.width()) > kNarrowestEms * a.size;
}

}  // namespace

std::vector<PdfPage> parse_pdf_layout(std::string_view layout) {
  std::vector<PdfPage> pages;
  std::vector<PdfWord> words;
  PdfLine line;
  for (std::size_t at = 0; (at = layout.find('<', at)) != std::string_view::npos; ++at) {
    const std::string_view tag = layout.substr(at, layout.find('<', at + 1) - at);
    if (tag.starts_with("<page")) pages.emplace_back();
    if (tag.starts_with("<block"))
      line = {.block = line.block + 1, .block_width = box_of_tag(tag).width()};
    if (tag.starts_with("<line")) line.box = box_of_tag(tag);
    if (tag.starts_with("<word")) {
      const std::string_view written = tag.substr(tag.find('>') + 1);
      // Fonts of bullets use the same codes as the font Symbol.
      if (words.empty() && written.size() == 3 && first_character(written) >> 8 == 0xf0) continue;
      std::string text = with_symbols(without_entities(written), /*is_in_font=*/false);
      std::ranges::replace_if(text, is_blank, ' ');
      if (!trim(text).empty()) words.push_back({std::move(text), box_of_tag(tag)});
    }
    if (tag.starts_with("</line") && !words.empty() && !pages.empty()) {
      std::vector<PdfLine>& lines = pages.back().lines;
      set_words(lines.emplace_back(line), words);
      if (lines.size() > 1 && are_in_two_columns(lines.end()[-2], lines.back())) {
        lines.back().block = ++line.block;
        for (PdfLine& one : std::span(lines).last(2)) one.block_width = one.box.width();
      }
      words.clear();
    }
  }
  return pages;
}

}  // namespace pds
