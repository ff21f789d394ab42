#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "eval/wordnet/wordnet.hpp"
#include "similarity/similarity.hpp"

// The paper's WordNet evaluation (section 4.2).
namespace pds {

/// What WordNet says of a proposed neighbour. Every synonym is a semantic neighbour as well.
enum class Relation : std::uint8_t { kNone, kNeighbor, kSynonym };

struct JudgedNeighbor {
  std::string word;
  Relation relation;
  bool operator==(const JudgedNeighbor&) const = default;
};

/// The `top` nearest targets of each of `words`, best first.
std::vector<std::vector<JudgedNeighbor>> judge_neighbors(const Similarity& similarity,
                                                         const Vocabulary& vocabulary,
                                                         const TargetSet& targets,
                                                         std::span<const TargetIndex> words,
                                                         const WordNet& wordnet, std::size_t top,
                                                         const Runtime& runtime);

/// P@n: the share of the first `n` of a ranked list that are at least as close as `least`. A
/// shorter list misses its remaining places.
double precision_at(std::span<const Relation> ranked, Relation least, int n);

}  // namespace pds
