#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "thesaurus/store/index.hpp"

// From words as people type them to the words of a thesaurus. `pos` is a tag, or empty for any.
namespace pds {

/// Every token that `word` may stand for, in the thesaurus or not.
std::vector<std::string> tokens_of(const ThesaurusIndex& index, std::string_view word,
                                   std::string_view pos);
/// Likeliest first; perhaps none.
std::vector<WordId> find_readings(const ThesaurusIndex& index, std::string_view word,
                                  std::string_view pos);
/// The same, but throws UnknownWord if there are none.
std::vector<WordId> require_readings(const ThesaurusIndex& index, std::string_view word,
                                     std::string_view pos);
/// The readings of `a` and `b` that have the same tag, likeliest first. Throws if there are none.
std::vector<std::pair<WordId, WordId>> require_pairs(const ThesaurusIndex& index,
                                                     std::string_view a, std::string_view b,
                                                     std::string_view pos);

/// Throws unless a word with `senses` senses has one of this number.
void require_sense(const Word& word, std::size_t sense, std::size_t senses);

}  // namespace pds
