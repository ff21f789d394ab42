#pragma once

#include <memory>

#include "base/runtime.hpp"
#include "similarity/symmetric_scores.hpp"

// Scores that are kept as whole rows, in a scratch file if need be. Going through the rows in order
// then takes little memory, however many there are.
namespace pds {

/// Computes every row once, for a similarity that will be read several times.
std::unique_ptr<Similarity> with_rows_stored(std::unique_ptr<Similarity> similarity,
                                             const Runtime& runtime);

/// A row of a triangle lies all over it, so one that is too large to hold is unfolded.
std::unique_ptr<Similarity> readable_by_rows(SymmetricScores scores, const Runtime& runtime);

}  // namespace pds
