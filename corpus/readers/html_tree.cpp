#include "corpus/readers/html_tree.hpp"

#include <algorithm>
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

/// XHTML may write <script/> or <title/>, after which HTML would take the rest for their content.
void blank_empty_elements(std::string& html) {
  for (std::size_t end = 0, searched = 0; (end = html.find("/>", searched)) != std::string::npos;
       searched = end + 2) {
    const std::string_view before = std::string_view(html).substr(searched, end - searched);
    const std::size_t open = before.rfind('<');
    if (open == std::string_view::npos || before.find('>', open) != std::string_view::npos)
      continue;
    const std::string_view name =
        before.substr(open + 1, before.find_first_of(" \n", open) - open - 1);
    if (!is_any_of(name, {"script", "style", "title", "textarea", "iframe", "del"})) continue;
    std::replace_if(
        &html[searched + open], &html[end + 2], [](char byte) { return byte != '\n'; }, ' ');
  }
}

}  // namespace

HtmlTree::HtmlTree(std::string_view html, const std::string& name)
    : html_(html), deadline_(thread_seconds() + 1 + static_cast<double>(html.size()) / (1 << 20)) {
  rename_foreign_elements(html_);
  blank_empty_elements(html_);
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

}  // namespace pds
