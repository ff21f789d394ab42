#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "corpus/readers/format.hpp"

// What site generators, Pandoc, R Markdown and Quarto add to CommonMark.
namespace pds {

/// Takes the YAML between lines of "---" at the top, or the TOML between lines of "+++", as fields.
/// Returns how many lines that front matter has.
std::size_t read_front_matter(std::span<const std::string_view> lines, Document& document,
                              Remarks& remarks);

/// Without formulas, shortcodes, template tags, computed values, citation keys, attributes and the
/// fences of divisions. The lines stay as they are.
std::string without_extensions(std::string_view markdown);

}  // namespace pds
