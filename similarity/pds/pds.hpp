#pragma once

#include <span>

#include "similarity/slot_models/slot_model.hpp"
#include "similarity/symmetric_scores.hpp"

// Probabilistic Distributional Similarity (Melamud et al. 2014), for any groups of occurrences and
// any slot model.
namespace pds {

/// The profiles of some groups.
struct Profiles {
  /// For each group a, a row with the square root of p(b|a) for each word b that was asked for.
  /// Equation 4 needs the roots, and a float holds them where the probability would underflow.
  BigVector<float> roots;
  /// GroupSums::log10_observed of each group's occurrences, one group after another.
  BigVector<float> log10_observed;
};

/// The Profile of each group, over `words`.
Profiles compute_profiles(const SlotModel& model, const Corpus& corpus,
                          std::span<const Group> groups, std::span<const WordId> words,
                          Normalization normalization, const Runtime& runtime);

/// Equation 4: sim(a, b) = sqrt(p(b|a)) * sqrt(p(a|b)). `profiles` are those of the groups from
/// `first` on, over the words of all groups. Scores that start at 1 are complete once every
/// profile has been multiplied in, so the profiles need not be in memory together.
void multiply_profiles(const Profiles& profiles, std::size_t first, SymmetricScores& scores,
                       const Runtime& runtime);

}  // namespace pds
