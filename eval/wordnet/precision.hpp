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

/// The `top` nearest targets of each of `words`, best first; `gold[i]` belongs to `words[i]`.
std::vector<std::vector<JudgedNeighbor>> judge_neighbors(const Similarity& similarity,
                                                         const Vocabulary& vocabulary,
                                                         const TargetSet& targets,
                                                         std::span<const TargetIndex> words,
                                                         std::span<const GoldSets> gold,
                                                         std::size_t top, const Runtime& runtime);

/// How many of the first `n` of a ranked list are at least as close as `least`.
int hits_at(std::span<const Relation> ranked, Relation least, int n);

/// P@n. A list shorter than `n` misses its remaining places.
inline double precision_at(std::span<const Relation> ranked, Relation least, int n) {
  return static_cast<double>(hits_at(ranked, least, n)) / n;
}

}  // namespace pds
