#pragma once

#include "corpus/counting/clumping.hpp"
#include "corpus/counting/word_table.hpp"
#include "corpus/search/corpus_part.hpp"

namespace pds {

/// How each word of a WordTable is spread over the documents of a part.
struct WordCounts {
  BigVector<UseSums> by_word;
  LengthSums part;

  UsesInPart operator[](std::uint32_t word) const { return {by_word[word], part}; }
};

/// Reads the whole part.
WordCounts count_words(const WordTable& table, const CorpusPart& part, const Runtime& runtime);

}  // namespace pds
