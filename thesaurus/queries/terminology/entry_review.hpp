#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/table.hpp"
#include "thesaurus/answers.hpp"

// The sheet on which a person accepts, rejects and corrects the entries of a glossary.
namespace pds {

struct ReviewedEntry {
  std::string term;
  /// Empty for any.
  std::string pos;
  /// "yes", "no", or empty.
  std::string decision;
  /// By column. An empty one counts only in a whole row, which has both `term` and `preferred`.
  std::map<std::string, std::string, std::less<>> cells;

  /// The items of a cell that holds a list.
  std::optional<std::vector<std::string>> list(std::string_view column) const;
};

/// All its rows that name a term. No file gives none.
std::vector<ReviewedEntry> read_entry_review(const std::filesystem::path& file);
void write_entry_review(const std::vector<Term>& terms, const TextSink& sink);

/// Puts the row's cells in the place of what was found.
void correct_entry(const ReviewedEntry& row, Term& term);
/// Whether that would change nothing.
bool is_as_found(const ReviewedEntry& row, const Term& term);

/// As a cell holds them: "a; b".
std::string listed(const std::vector<std::string>& items);
std::vector<std::string> shown_synonyms(const Term& term);
std::vector<std::string> shown_related(const Term& term);

}  // namespace pds
