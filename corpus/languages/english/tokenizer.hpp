#pragma once

#include <string_view>
#include <vector>

namespace pds {

/// Appends the tokens of UTF-8 text, as views of it, split as the English Web Treebank splits:
/// "don't" is "do" and "n't", most hyphens and slashes stand alone, and numbers, addresses and
/// abbreviations stay whole. Footnote markers are left out. Takes time in proportion to the text.
void tokenize(std::string_view text, std::vector<std::string_view>& tokens);

}  // namespace pds
