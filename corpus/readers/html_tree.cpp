#include "corpus/readers/html_tree.hpp"

#include <re2/re2.h>

#include <ctime>

#include "corpus/characters.hpp"
#include "corpus/readers/format.hpp"

namespace pds {
namespace {

/// Of processor time, which a busy machine does not lengthen.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// Gumbo 0.10 aborts the program on some misnested tags inside <svg> and <math>. Neither holds
/// prose, so they become <del>, whose contents are parsed as ordinary HTML.
void rename_foreign_elements(std::string& html) {
  for (std::size_t at = 0; (at = html.find('<', at)) != std::string::npos;) {
    at += html[at + 1] == '/' ? 2 : 1;
    if (!is_any_of(to_ascii_lower(html[at]), "sm")) continue;
    const std::string start = ascii_lower(std::string_view(html).substr(at, 5));
    const std::string name = start.substr(0, start.find_first_of(" \t\n\f\r/>"));
    if (name == "svg" || name == "math") html.replace(at, name.size(), "del ", name.size());
  }
}

/// XHTML may write <span/> or <script/>, after which HTML would take the rest for their content.
std::string with_end_tags(std::string_view html) {
  static const RE2 kEmpty(R"(<([A-Za-z][^\s/<>]*)(?:\s(?:[^<>"']|"[^<"]*"|'[^<']*')*)?/>)");
  std::string closed;
  re2::StringPiece rest(html.data(), html.size());
  const char* copied = rest.data();
  for (std::string name; RE2::FindAndConsume(&rest, kEmpty, &name);) {
    if (ascii_lower(name) == "br") continue;  // A browser takes </br> for another.
    closed.append(copied, rest.data()).append("</").append(name).append(">");
    copied = rest.data();
  }
  return closed.append(copied, html.data() + html.size());
}

}  // namespace

HtmlTree::HtmlTree(std::string_view html, const std::string& name)
    : html_(with_end_tags(html)),
      deadline_(thread_seconds() + 1 + static_cast<double>(html.size()) / (1 << 20)) {
  rename_foreign_elements(html_);
  GumboOptions options = kGumboDefaultOptions;
  options.allocator = allocate;
  options.deallocator = [](void* /*tree*/, void* /*block*/) {};
  options.userdata = this;
  options.max_errors = 0;
  // An exception must not pass through C, and the arena holds all that Gumbo would have to free.
  if (setjmp(abandon_) != 0) {
    throw Error(
        "{}: parsing passed the limit of 1 GB, or of a second and one more for each MB, as it does "
        "when tags are nested far deeper than the limit of {}; mend or remove this file",
        name, kMaxHtmlNesting);
  }
  output_ = gumbo_parse_with_options(&options, html_.data(), html_.size());
}

void* HtmlTree::allocate(void* tree, std::size_t size) {
  constexpr std::size_t kAllocationsPerCheck = 1024;
  auto& self = *static_cast<HtmlTree*>(tree);
  self.bytes_ += size;
  const bool late =
      ++self.allocations_ % kAllocationsPerCheck == 0 && thread_seconds() > self.deadline_;
  if (late || self.bytes_ > kMaxTreeBytes) std::longjmp(self.abandon_, 1);
  return self.arena_.allocate(size + 1, alignof(void*));
}

std::span<const GumboNode* const> children_of(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) return {};
  const GumboVector& children = node.v.element.children;
  return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

std::string_view tag_name(const GumboNode& node) {
  return node.type == GUMBO_NODE_ELEMENT ? gumbo_normalized_tagname(node.v.element.tag) : "";
}

std::string_view attribute_of(const GumboNode& element, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&element.v.element.attributes, name);
  return found != nullptr ? found->value : "";
}

std::string text_below(const GumboNode& node, int levels) {
  if (node.type == GUMBO_NODE_TEXT) return node.v.text.text;
  std::string text;
  for (const GumboNode* child : children_of(node))
    text += levels > 0 ? text_below(*child, levels - 1) : "";
  return text;
}

}  // namespace pds
