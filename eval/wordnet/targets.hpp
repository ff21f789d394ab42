#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "similarity/similarity.hpp"

namespace pds {

class WordNet;

/// Every word of this part of speech; if `wordnet` is given, only those that it has.
/// A token with the count 0, such as a term that is nowhere joined, is no target.
TargetSet select_targets(const Vocabulary& vocabulary, Pos pos, const WordNet* wordnet);

enum class Split {
  kTest,  ///< The evaluation sample.
  kDev,   ///< Drawn in the same way from the targets outside it, for tuning.
};

/// The largest test sample that a development sample of `size` stays clear of: one of its own
/// size, and as far as the targets allow, one of 1,000.
std::size_t kept_for_testing(std::size_t targets, std::size_t size);

/// `size` targets, or as many as are left, drawn without replacement in proportion to their
/// frequency. They come in rising order.
std::vector<TargetIndex> draw_sample(const Vocabulary& vocabulary, const TargetSet& targets,
                                     std::size_t size, Split split, std::uint64_t seed);

}  // namespace pds
