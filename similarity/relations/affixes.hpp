#pragma once

#include <string>
#include <vector>

#include "corpus/languages/language.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {

/// What the spelling of a word or term says of its opposites and its variants.
struct WordShape {
  WordShape(const Vocabulary& vocabulary, WordId word, const Language& language);

  /// With spaces for hyphens.
  std::string key;
  std::string variant;
  /// The keys that an affix would make its opposites: "unfair" of "fair", "export" of "import".
  std::vector<std::string> opposites;
  /// Whether it is another word with a negative affix.
  bool is_negative = false;
  bool is_phrase = false;

  bool opposes(const WordShape& other) const;
  /// Whether they are spellings of one word, or a phrase and its initials.
  bool is_variant_of(const WordShape& other) const;
  /// Whether this is a phrase that has the other's words in a row.
  bool contains(const WordShape& other) const;
  /// Whether two phrases start or end with the same word.
  bool shares_word_with(const WordShape& other) const;
  /// What is left of each key without the words with which both start, and both end.
  std::pair<std::string_view, std::string_view> words_apart_from(const WordShape& other) const;
};

}  // namespace pds
