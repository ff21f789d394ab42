#pragma once

#include "base/table.hpp"
#include "baselines/imported/vector_file.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// A method's own embeddings if it has nothing else, and otherwise vectors that are fitted to the
/// thesaurus's lists. The keys are tokens.
void export_vectors(const StoredThesaurus& thesaurus, VectorFormat format, const TextSink& sink);

}  // namespace pds
