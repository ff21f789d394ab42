#pragma once

#include <map>

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// Where to look for a typed word. A word under `min_count` is in the corpus only as its rare
/// class, so its occurrences are told from the others' by how they were written.
class WordSearch {
 public:
  /// Up to this size, a corpus is searched for a word's rare readings as well as its common ones.
  static constexpr std::uint64_t kMostTokensToSearch = 10'000'000;

  WordSearch(const StoredThesaurus& thesaurus, std::string_view word, std::string_view pos);
  /// For one word of the vocabulary.
  WordSearch(const ThesaurusIndex& index, WordId reading) : index_(index), ids_{reading} {}

  std::span<const WordId> ids() const { return ids_; }
  /// Whether an occurrence of one of `ids` is the word.
  bool accepts(WordId id, const std::string& written);

 private:
  const ThesaurusIndex& index_;
  std::vector<WordId> ids_;
  std::vector<std::string> rare_tokens_;
  std::map<std::pair<WordId, std::string>, bool> forms_;
};

}  // namespace pds
