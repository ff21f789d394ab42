#pragma once

#include "similarity/steps/step.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// `a` and `b` are words of the thesaurus with the same tag.
namespace pds {

/// What adds up to the pair's score, by name, computed afresh; `roughly`, as PairScorer::estimate.
ScoreParts score_terms(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly = false);

/// From a stored list if one has the pair, else the sum of `score_terms`. A word scores no less
/// with itself than with its nearest neighbour.
double pair_score(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly = false);

}  // namespace pds
