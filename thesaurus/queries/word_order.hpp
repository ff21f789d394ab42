#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/vocabulary.hpp"

// The words of a thesaurus in the order of their spelling.
namespace pds {

class ThesaurusIndex;

/// The headwords by their lower-case spelling, and a term by each of its words.
class PrefixIndex {
 public:
  explicit PrefixIndex(const ThesaurusIndex& index);

  /// Those that start with it, commonest first, and then the terms with a later word that does.
  std::vector<WordId> starting_with(std::string_view prefix, std::size_t top) const;
  /// Those within two edits, or one of a short word: the nearest first, and then the commonest.
  std::vector<WordId> spelled_like(std::string_view text, std::size_t top) const;

 private:
  struct Entry {
    std::string spelling;
    WordId word;
    /// Its place among the headwords by frequency.
    std::uint32_t rank;
    /// A bit for each byte that it has.
    std::uint32_t letters;
    /// False for the end of a term.
    bool is_whole;
  };

  std::vector<Entry> entries_;
};

struct Alphabet {
  /// For each word id, the place of its lemma. Rare words come after the others, then numbers and
  /// punctuation, and then the ends of a sentence.
  std::vector<std::uint32_t> ranks;
};

Alphabet alphabet_of(const Vocabulary& vocabulary);

}  // namespace pds
