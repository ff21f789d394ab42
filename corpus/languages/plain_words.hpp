#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/language.hpp"

namespace pds {

/// Any language as far as ICU knows it: its words, its sentences and its lower case.
class PlainWords : public Language {
 public:
  using Language::Language;

  void split(std::string_view text, std::vector<std::string_view>& words,
             std::vector<std::size_t>& lengths) const override;
  std::string fold(std::string_view word) const override;
  /// Those of English without its prompts, since many languages share its marks and its affixes.
  const Contrasts& contrasts() const override;
};

/// Appends a run of letters as one word or, if it has any of a script that is written without
/// spaces (Chinese, Japanese, Thai, Lao, Khmer, Burmese), as the words of ICU's dictionaries.
void split_unspaced(std::string_view letters, std::vector<std::string_view>& words);

}  // namespace pds
