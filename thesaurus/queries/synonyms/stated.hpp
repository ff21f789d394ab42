#pragma once

#include <cstdint>
#include <string>

#include "thesaurus/stated/stated_pairs.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// About the share of stated pairs that are true. docs/results.md has the count.
inline constexpr double kStatedConfidence = 0.9;

struct QuotedSentence {
  std::string sentence;
  /// Empty, and 0, if the corpus kept no sources.
  std::string file;
  std::uint64_t line = 0;
};
/// The sentence around these tokens. A very long one is cut.
QuotedSentence quote_sentence(const StoredCorpus& corpus, Span span);

/// Those that the build stored, or else found now.
const StatedPairs& stated_pairs(const StoredThesaurus& thesaurus);

Word word_of_name(const StoredThesaurus& thesaurus, const StatedName& name);
/// With its sentence. `is_reversed` makes the second name the word.
StatedSynonym stated_synonym(const StoredThesaurus& thesaurus, const StatedPair& pair,
                             bool is_reversed);

/// Puts them at the head of the list of a noun or a term, which need be no entry, with the score of
/// its best neighbour, and cuts it to `top`. Does nothing unless the build stored them.
void add_stated_synonyms(const StoredThesaurus& thesaurus, std::size_t top, WordList& list);

}  // namespace pds
