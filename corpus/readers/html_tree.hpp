#pragma once

#include <gumbo.h>

#include <csetjmp>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>

namespace pds {

/// A page as Gumbo parses it. HTML5's rules take time and memory quadratic in the number of open
/// elements, and Gumbo has no limits of its own. So it draws from an arena, which abandons the
/// parse when that has gone on for many times longer than any real page of its size needs.
class HtmlTree {
 public:
  static constexpr std::size_t kMaxTreeBytes = std::size_t{1} << 30;

  /// `name` is for messages.
  HtmlTree(std::string_view html, const std::string& name);

  const GumboNode& root() const { return *output_->root; }

 private:
  static void* allocate(void* tree, std::size_t size);

  std::string html_;
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t bytes_ = 0;
  std::size_t allocations_ = 0;
  double deadline_;
  std::jmp_buf abandon_;
  const GumboOutput* output_ = nullptr;
};

std::span<const GumboNode* const> children_of(const GumboNode& node);
/// Empty for text, and for an element that Gumbo does not know.
std::string_view tag_name(const GumboNode& node);
std::string_view attribute_of(const GumboNode& element, const char* name);
/// The text of a small element, down to a few levels.
std::string text_below(const GumboNode& node, int levels = 4);

}  // namespace pds
