#pragma once

#include "thesaurus/queries/synonyms/review.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// A rule for each form of each word, which gives itself and the word's own synonyms. Theirs do not
/// follow. docs/search.md has the set-up of the engine that it is written for.
void write_solr(const StoredThesaurus& thesaurus, const SynonymOptions& options,
                const Decisions& decisions, const TextSink& sink);

}  // namespace pds
