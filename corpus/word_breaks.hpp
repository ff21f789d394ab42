#pragma once

#include <string_view>
#include <vector>

namespace pds {

/// Appends a run of letters as one word or, if it has any of a script that is written without
/// spaces (Chinese, Japanese, Thai, Lao, Khmer, Burmese), as the words of ICU's dictionaries.
void split_unspaced(std::string_view letters, std::vector<std::string_view>& words);

}  // namespace pds
