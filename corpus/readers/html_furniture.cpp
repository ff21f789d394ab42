#include "corpus/readers/html_furniture.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/raised_numbers.hpp"

namespace pds {
namespace {

bool has_word(const GumboNode& element, const char* attribute,
              std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(split_words(attribute_of(element, attribute)),
                             [&](std::string_view word) { return is_any_of(word, words); });
}

bool has_child(const GumboNode& element, std::string_view name) {
  return std::ranges::any_of(children_of(element),
                             [&](const GumboNode* child) { return tag_name(*child) == name; });
}

/// Highlighters name the <pre>, or one of the two elements around it. A bare <pre> may be a poem.
bool is_code_block(const GumboNode& pre) {
  static const RE2 kClass(
      R"((?i)highlight|hilite|hljs|code|syntax|prettyprint|chroma|listing|literal-block|doctest|brush:|\blang(uage)?-|\bsrc\b)");
  const GumboNode* node = &pre;
  for (int level = 0; level < 3 && tag_name(*node) != "body" && node->type == GUMBO_NODE_ELEMENT;
       ++level, node = node->parent) {
    const std::string_view classes = attribute_of(*node, "class");
    if (RE2::PartialMatch({classes.data(), classes.size()}, kClass)) return true;
  }
  return has_child(pre, "code") || has_child(pre, "samp") || tag_name(*pre.parent) == "code";
}

bool is_hidden(const GumboNode& element) {
  static const RE2 kStyle(
      R"((?i)(^|[\s;])(display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all))");
  const std::string_view style = attribute_of(element, "style");
  const GumboAttribute* hidden = gumbo_get_attribute(&element.v.element.attributes, "hidden");
  return (hidden != nullptr && std::string_view(hidden->value) != "until-found") ||
         (!style.empty() && RE2::PartialMatch({style.data(), style.size()}, kStyle)) ||
         has_word(element, "class",
                  {"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text",
                   "screen-reader-only", "element-invisible", "show-for-sr",
                   "govuk-visually-hidden", "usa-sr-only", "off-screen", "offscreen"});
}

}  // namespace

bool is_furniture(const GumboNode& element, bool in_content) {
  const std::string_view name = tag_name(element);
  if (is_any_of(name, {"head",   "title",  "script", "style",    "noscript", "noframes", "iframe",
                       "object", "canvas", "audio",  "video",    "nav",      "aside",    "footer",
                       "menu",   "button", "select", "textarea", "label",    "rt",       "rp"}))
    return true;
  if (name == "header" && !in_content) return true;
  // HtmlTree turns drawings and formulas into <del>. One that is never closed holds the page's
  // rest.
  if (name == "del") return element.v.element.original_end_tag.length > 0;
  if (name == "pre" && is_code_block(element)) return true;
  // Some pages hide all of themselves until a script has run, or have classes for their layout.
  if (element.v.element.attributes.length == 0 || is_any_of(name, {"html", "body", "main"}))
    return false;
  return is_hidden(element) ||
         has_word(element, "role",
                  {"navigation", "banner", "contentinfo", "search", "doc-toc", "doc-backlink"}) ||
         has_word(element, "epub:type", {"toc", "landmarks", "page-list"}) ||
         // Of Project Gutenberg, MediaWiki, Sphinx, Pygments, KaTeX and MathJax.
         has_word(element, "class",
                  {"pg-boilerplate", "mw-editsection", "mw-cite-backlink", "navbox", "toc",
                   "headerlink", "linenos", "katex", "math", "MathJax", "MathJax_Preview"});
}

bool is_note_link(const GumboNode& element) {
  const std::string_view name = tag_name(element);
  if (name != "a") return false;
  if (has_word(element, "role", {"doc-noteref"}) || has_word(element, "epub:type", {"noteref"}))
    return true;
  if (attribute_of(element, "href").find('#') == std::string_view::npos) return false;
  const std::string text = text_below(element);
  constexpr std::size_t kLongestMarker = 20;
  const bool is_raised = tag_name(*element.parent) == "sup" ||
                         (children_of(element).size() == 1 && has_child(element, "sup"));
  if (is_raised) return text.size() <= kLongestMarker;
  if (!is_note_numbers(text)) return false;
  // A style sheet may raise it. But "see section <a>3</a>" is prose.
  const GumboNode* before = element.index_within_parent > 0
                                ? children_of(*element.parent)[element.index_within_parent - 1]
                                : nullptr;
  const std::string_view lead =
      before != nullptr && before->type == GUMBO_NODE_TEXT ? before->v.text.text : " ";
  return !is_digit(trim(text).front()) || lead.ends_with('[') ||
         (!lead.empty() && (is_lower(lead.back()) || is_any_of(lead.back(), ".,")));
}

bool is_styled_raised(const GumboNode& element) {
  static const RE2 kStyle(R"((?i)vertical-align\s*:\s*super)");
  const std::string_view style = attribute_of(element, "style");
  return has_word(element, "class", {"sup", "super", "superscript"}) ||
         (!style.empty() && RE2::PartialMatch({style.data(), style.size()}, kStyle));
}

bool is_page_mark(const GumboNode& element) {
  return element.v.element.attributes.length > 0 &&
         (has_word(element, "class", {"pagenum"}) || has_word(element, "role", {"doc-pagebreak"}) ||
          has_word(element, "epub:type", {"pagebreak"}));
}

}  // namespace pds
