#pragma once

#include <array>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "similarity/relations/pair_index.hpp"

// Opposites are used together in one sentence, in a few frames. Synonyms are so far less often.
namespace pds {

/// How two words X and Y can stand in a sentence. An occurrence may count in several ways.
enum PairUse : std::uint8_t {
  kFramed,        ///< between X and Y, from X to Y, either X or Y
  kSetAgainst,    ///< X rather than Y, X but not Y
  kAlternatives,  ///< X or Y
  kSlashed,       ///< X/Y
  kParallel,      ///< X prices ... Y prices
  kConjoined,     ///< X and Y
  kInSeries,      ///< X, Y
  kAdjacent,      ///< X Y
  kIntensified,   ///< very X and Y
  kGlossed,       ///< X (Y)
  kHalfParallel,  ///< the X ... the Y
  kAcrossBut,     ///< X ... but ... Y
  kNegated,       ///< not X ... Y
  kNear,          ///< In any way, at most five tokens apart.
  kFar,           ///< Further, up to thirty.
  kPairUses
};
/// Where one word can stand.
enum WordUse : std::uint8_t {
  kAmongAlternatives,  ///< Beside "or", or after "between".
  kAfterNegation,
  kAfterDegree,  ///< "very X"
  kAnew,         ///< For the first time in some hundreds of tokens, as in another passage.
  kWordUses
};

struct UseCounts {
  /// By the number of the pair.
  std::vector<std::array<std::uint32_t, kPairUses>> of_pairs;
  /// By target.
  std::vector<std::array<std::uint32_t, kWordUses>> of_words;
};

UseCounts count_uses(const Corpus& corpus, const TargetSet& targets, const PairIndex& pairs,
                     const Runtime& runtime);

}  // namespace pds
