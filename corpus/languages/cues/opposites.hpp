#pragma once

#include <string_view>

namespace pds {

/// Whether two lemmas are among the commonest opposites of a built-in language other than English.
/// Such words share nearly all their contexts, and would otherwise be the surest of synonyms.
bool are_common_opposites(std::string_view language, std::string_view a, std::string_view b);

}  // namespace pds
