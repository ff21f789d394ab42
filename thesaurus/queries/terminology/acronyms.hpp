#pragma once

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

struct Acronym {
  /// As they were written, but the long form in lower case.
  std::string short_form;
  std::string long_form;
};

/// What the text defines, as in "adenosine triphosphate (ATP)" or "ATP (adenosine triphosphate)",
/// after Schwartz and Hearst (2003). The commonest definitions come first.
std::vector<Acronym> defined_acronyms(const StoredThesaurus& thesaurus);

}  // namespace pds
