#include "corpus/readers/html_tree.hpp"

#include <ctime>

#include "corpus/readers/format.hpp"

namespace pds {
namespace {

/// Of processor time, which a busy machine does not lengthen.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

HtmlTree::HtmlTree(std::string_view html, const std::string& name)
    : deadline_(thread_seconds() + 1 + static_cast<double>(html.size()) / (1 << 20)) {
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
  output_ = gumbo_parse_with_options(&options, html.data(), html.size());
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
