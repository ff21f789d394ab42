#pragma once

#include <optional>
#include <vector>

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// Two words that a search may take for one.
struct SynonymPair {
  Word word;
  ScoredWord synonym;
  /// Their entries, for a pair from the lists.
  WordId word_id = kUnknownWord;
  WordId synonym_id = kUnknownWord;
  /// Otherwise, `word` in the sentence that states the pair, or in any for two spellings.
  std::optional<Span> shown;
};

/// Throws a UsageError unless it is a probability.
void check_confidence(double least);

/// The spellings, the stated synonyms and the neighbours that reach the confidence: likeliest
/// first, and each two lemmas once. Opposites in any part of speech are left out, and so are words
/// that can have no rule.
std::vector<SynonymPair> synonym_pairs(const StoredThesaurus& thesaurus, double min_confidence);

}  // namespace pds
