#pragma once

#include <optional>
#include <span>
#include <vector>

#include "similarity/on_demand/kinship.hpp"
#include "similarity/on_demand/surroundings.hpp"
#include "similarity/steps/step.hpp"
#include "thesaurus/queries/subject.hpp"

// The neighbours and scores of a subject: those that were stored, or else computed now.
namespace pds {

WordList neighbors_of(const Subject& subject, std::size_t top);
/// Best first, by the corpus alone.
std::vector<WordId> own_neighbors_of(const Subject& subject);

struct ExplainedScore {
  ScoreParts parts;
  /// As in Explanation.
  std::optional<double> outside_share;

  double sum() const;
};
/// Unless both are stored, it is the score of one in the list of the other: of the first that is
/// no word of the vocabulary, or else of the first that is not stored.
ExplainedScore score_of(const Subject& a, const Subject& b);

/// The entries of a tag and the other words of the vocabulary that have it, commonest first.
std::span<const WordId> words_of_tag(const StoredThesaurus& thesaurus, Pos tag);
/// The occurrences that stand for the subject; the same ones on every run.
std::vector<Span> sample_of(const Subject& subject);
GroupSpelling spelling_of(const Subject& subject);
const ContextTraits& word_traits(const StoredThesaurus& thesaurus);
/// That of the corpus's own slot model, or failing that of a pretrained one.
const Evidence& evidence_on_demand(const StoredThesaurus& thesaurus);

}  // namespace pds
