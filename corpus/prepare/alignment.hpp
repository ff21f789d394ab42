#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "corpus/readers/passage.hpp"

namespace pds {

/// Where each word of an annotated sentence stands in its text, as a view of that text. Words that
/// the text does not spell out share what stands for them: "zu" and "dem" both get "zum".
std::vector<std::string_view> align_words(std::string_view text,
                                          std::span<const AnnotatedWord> words);

}  // namespace pds
