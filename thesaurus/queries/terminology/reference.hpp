#pragma once

#include <string>
#include <vector>

#include "corpus/languages/lemma_counts.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// Of a user's general language: files, folders or patterns, which are read as the thesaurus's text
/// was, or one stored corpus or thesaurus.
LemmaCounts reference_counts(const StoredThesaurus& thesaurus,
                             const std::vector<std::string>& inputs);

}  // namespace pds
