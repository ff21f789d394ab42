#pragma once

#include <string>
#include <string_view>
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
/// By which they are ordered.
double reading_likelihood(const ThesaurusIndex& index, WordId reading, std::string_view typed);

/// Whether a pattern only names words, with no wildcard, choice or CQL.
bool is_plain_words(std::string_view pattern);
/// The end of a refusal: "; near spellings: ...", or the word's entries, or nothing.
std::string other_words(const ThesaurusIndex& index, std::string_view pattern);
/// Throws UnknownWord for a pattern that matches nothing, or for a word that is no entry.
[[noreturn]] void refuse_unknown(const ThesaurusIndex& index, std::string_view pattern,
                                 std::string_view pos);

/// Throws unless a word with `senses` senses has one of this number.
void require_sense(const Word& word, std::size_t sense, std::size_t senses);

}  // namespace pds
