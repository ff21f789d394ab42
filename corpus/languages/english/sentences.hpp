#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace pds {

/// How many of a paragraph's `tokens`, from `tokenize`, make its first sentence.
std::size_t first_sentence_length(std::span<const std::string_view> tokens);

/// The text from the first token to the last, which are views of one text.
inline std::string_view text_of(std::span<const std::string_view> tokens) {
  return {tokens.front().data(), tokens.back().data() + tokens.back().size()};
}

}  // namespace pds
