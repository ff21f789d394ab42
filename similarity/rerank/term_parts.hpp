#pragma once

#include <memory>

#include "corpus/terms/terms.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// The same scores, but minus infinity between a term and a word or term inside it, so that
/// neither is in the other's list.
std::unique_ptr<Similarity> without_term_parts(std::unique_ptr<Similarity> similarity,
                                               const TargetSet& targets, const Terms& terms);

}  // namespace pds
