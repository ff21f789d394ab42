#pragma once

#include <array>
#include <string_view>

// Files that are built into the program. They cost nothing until they are read.
namespace pds {

/// What antonyms.awk prints.
std::string_view embedded_antonyms();
/// What pertainyms.awk prints.
std::string_view embedded_pertainyms();

/// WordNet's index.* and *.exc of one part of speech.
struct EmbeddedWordList {
  std::string_view index;
  std::string_view exceptions;
};
/// Nouns, verbs, adjectives and adverbs.
std::array<EmbeddedWordList, 4> embedded_word_lists();

}  // namespace pds
