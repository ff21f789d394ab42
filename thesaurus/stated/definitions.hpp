#pragma once

#include <map>
#include <optional>
#include <vector>

#include "thesaurus/stated/entries.hpp"

// What a text says that its terms are. docs/terms.md has the rules.
namespace pds {

struct Defined {
  /// The term, in the sentence that defines it best.
  std::optional<Span> definition;
  /// What it is a kind of, the likeliest first.
  std::vector<WordId> broader;
};

/// Whether it needs the sentence before it, as "This is called osmosis." does.
bool points_back(const PhraseReader& reader, Span sentence);

/// `concept_of` numbers the concepts from 0, and has each word or term that names one.
std::vector<Defined> find_definitions(const NounEntries& entries,
                                      const std::map<WordId, std::size_t>& concept_of,
                                      std::size_t concepts);

}  // namespace pds
