#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// The corpus's words as a search engine meets them: inflected, in lower case, and cut into tokens
/// as Lucene's standard tokenizer cuts them ("t cells").
class SearchForms {
 public:
  /// Made once for each thesaurus.
  static const SearchForms& of(const StoredThesaurus& thesaurus);
  explicit SearchForms(const StoredThesaurus& thesaurus);

  /// The dictionary form, and then the others, commonest first. A form that mostly belongs to
  /// another word is left out, as is one that can have no rule. A word without a `pos` has the
  /// forms of any.
  std::vector<std::string> forms(const Word& word) const;
  /// Whether any of its words is a number or a date.
  bool has_number(const Word& word) const;

 private:
  struct Inflections {
    Pos pos;
    std::map<std::string, std::uint64_t> counts;
  };
  /// How often one written word has each kind of reading.
  struct Readings {
    std::uint64_t all = 0;
    std::uint64_t as_function_word = 0;
    std::uint64_t as_number = 0;
  };

  void add_words(const Lexicon& lexicon);
  void add_phrases(const StoredThesaurus& thesaurus);
  Inflections& inflections(std::string_view lemma, Pos pos);
  Readings readings_of(std::string_view token) const;
  std::string as_searched(std::string_view written) const;
  bool is_function_word(std::string_view token) const;
  bool is_number(std::string_view token) const;
  bool can_have_rule(std::string_view form) const;

  const Language* language_;
  /// By the key of the lemma.
  std::map<std::string, std::vector<Inflections>> inflections_;
  std::map<std::string, Readings, std::less<>> readings_;
};

}  // namespace pds
