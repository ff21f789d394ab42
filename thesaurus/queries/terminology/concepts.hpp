#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "thesaurus/queries/terminology/entry_review.hpp"
#include "thesaurus/queries/terminology/families.hpp"

namespace pds {

/// An entry of the glossary while it is made.
struct Concept {
  Term term;
  /// kUnknownWord for a reviewer's term that the vocabulary lacks.
  WordId head = kUnknownWord;
  /// The heads of its synonyms' families.
  std::vector<WordId> synonyms;
  /// Null unless a reviewer named it.
  const ReviewedEntry* row = nullptr;
};

/// Which entries a list of terms has besides its `top`.
enum class Beyond { kNone, kAccepted };

/// The entries, best first, as the reviewer left them. `folder` is that of the thesaurus.
std::vector<Term> list_terms(const StoredThesaurus& thesaurus, const std::filesystem::path& folder,
                             const TermOptions& options, Beyond beyond);

/// Adds what the text has of each: variants, an example, a definition, and broader and related
/// terms.
void describe_concepts(const StoredThesaurus& thesaurus, const Families& families,
                       std::span<Concept> concepts);

}  // namespace pds
