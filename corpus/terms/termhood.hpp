#pragma once

#include <vector>

#include "corpus/languages/lemma_counts.hpp"
#include "corpus/terms/terms.hpp"

// Which words and phrases are a corpus's own terminology.
namespace pds {

struct RankedTerm {
  WordId id;
  double score;
};

/// The words and phrases that count as terms, best first:
///
///     score = log(occurrences) + mean over its words of log(share here / share in `general`) +
///     shape
///
/// An occurrence inside a longer noun phrase counts for little. `shape` favours short noun phrases.
/// If `general` is of no text, frequency and shape alone decide.
std::vector<RankedTerm> rank_terms(const Vocabulary& vocabulary, const TermTable& table,
                                   const LemmaCounts& general);

}  // namespace pds
