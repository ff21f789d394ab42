#pragma once

#include <cmath>
#include <span>

#include "similarity/slot_models/slot_model.hpp"
#include "similarity/symmetric_scores.hpp"

// Probabilistic Distributional Similarity (Melamud et al. 2014), for any groups of occurrences and
// any slot model.
namespace pds {

/// Equation 4: sim(a, b), from p(b|a) and p(a|b).
inline float pds_similarity(double b_given_a, double a_given_b) {
  return static_cast<float>(std::sqrt(b_given_a * a_given_b));
}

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

/// Equation 4 for all pairs, as sqrt(p(b|a)) * sqrt(p(a|b)).
/// `profiles` are those of the groups from
/// `first` on, over the words of all groups. Scores that start at 1 are complete once every
/// profile has been multiplied in, so the profiles need not be in memory together.
void multiply_profiles(const Profiles& profiles, std::size_t first, SymmetricScores& scores,
                       const Runtime& runtime);

}  // namespace pds
