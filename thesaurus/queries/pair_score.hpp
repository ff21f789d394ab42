#pragma once

#include "similarity/steps/step.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// `a` and `b` are words of the thesaurus with the same tag.
namespace pds {

/// With the parts that add up to its score, computed afresh; `roughly`, as PairScorer::estimate.
PairScoring scored_pair(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly = false);

/// From a stored list if one has the pair, else the sum of its parts. A word scores no less
/// with itself than with its nearest neighbour.
double pair_score(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly = false);

}  // namespace pds
