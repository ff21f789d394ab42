#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace pds {

/// How many of a paragraph's `tokens`, from `tokenize`, make its first sentence.
std::size_t first_sentence_length(std::span<const std::string_view> tokens);

}  // namespace pds
