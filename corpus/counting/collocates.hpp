#pragma once

#include <cstdint>
#include <vector>

#include "corpus/counting/matches.hpp"
#include "corpus/counting/relations.hpp"

namespace pds {

struct Collocate {
  WordRelation relation;
  std::uint32_t word;
  /// That of the reading which the word mostly has there.
  LemmaId lemma;
  /// How many of the occurrences have it.
  std::uint32_t frequency;
};

struct Collocates {
  /// By relation, and then by word.
  std::vector<Collocate> all;
  std::uint64_t occurrences = 0;
};

Collocates count_collocates(const WordTable& table, const Matches& matches);

}  // namespace pds
