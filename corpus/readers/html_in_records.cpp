#include <re2/re2.h>

#include "corpus/readers/html.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/whole_document.hpp"

// Posts and reviews are often stored as they were shown. Angle brackets alone are no sign of that,
// as in "x<y" and "Hello <name>".
namespace pds {
namespace {

bool has_match(std::string_view text, const RE2& pattern) {
  return text.find('<') != std::string_view::npos &&
         RE2::PartialMatch({text.data(), text.size()}, pattern);
}

/// Where these mark the paragraphs, line ends are only spaces.
bool has_block_tags(std::string_view text) {
  static const RE2 kTags(
      R"((?i)<p>|</(p|div|li|ul|ol|h[1-6]|td|table|blockquote|pre|body|html|script|style)>)");
  return has_match(text, kTags);
}

bool has_inline_tags(std::string_view text) {
  static const RE2 kTags(
      R"((?i)<[bh]r ?/?>|<(img|a) [^<>]*=|</(a|b|i|u|em|strong|span|font|sup|sub|code|small|mark|q|cite)>)");
  return has_match(text, kTags);
}

void append_html(std::string_view html, const Passage& model, std::vector<Passage>& passages) {
  require_room_for_page(model.file, html);
  Prose prose(model, passages);
  add_html(prose, html, model.file, model.on_one_line ? 0 : model.line, model.line);
}

}  // namespace

void append_record_text(std::string_view text, const Passage& model, LineEnds line_ends,
                        std::vector<Passage>& passages) {
  std::string decoded;
  // Feeds escape their HTML once more.
  for (int round = 0; round < 2 && text.find('&') != std::string_view::npos &&
                      !has_block_tags(text) && !has_inline_tags(text);
       ++round)
    text = decoded = without_entities(text);
  if (has_block_tags(text)) return append_html(text, model, passages);
  if (!has_inline_tags(text)) return append_plain_text(text, model, line_ends, passages);
  std::vector<Passage> paragraphs;
  append_plain_text(text, model, line_ends, paragraphs);
  for (Passage& paragraph : paragraphs) {
    const std::string html = std::exchange(paragraph.text, {});
    append_html(html, paragraph, passages);
  }
}

}  // namespace pds
