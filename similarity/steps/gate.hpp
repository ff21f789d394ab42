#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "similarity/neighbors.hpp"
#include "similarity/steps/outside.hpp"

// The arithmetic of the step `outside`, as docs/background.md gives it.
namespace pds {

/// Puts one word's scores on a scale where its hundredth nearest has 0, and its first ten have a
/// mean of 1.
struct RowScale {
  float floor = 0;
  float spread = 0;

  /// From the word's hundred nearest, best first.
  static RowScale of(std::span<const Neighbor> nearest);
};

/// The source's first ten are put so many times as far above the floor as the corpus's own are.
/// More would drive the words that it lacks out of the lists.
inline constexpr float kOutsideReach = 1.5F;

/// What the step keeps for a word beside its OutsideWord.
struct GateScales {
  RowScale source;
  /// How far above the corpus's floor a pair is put that is 1 on the source's scale.
  float reach = 0;
};

/// A source's `score` of a pair, on the mean of the two words' scales.
inline float scaled_closeness(float score, RowScale a, RowScale b) {
  return (2 * score - (a.floor + b.floor)) / (a.spread + b.spread);
}

/// The gate of a pair.
inline float pair_trust(const OutsideWord& a, const OutsideWord& b) {
  return a.trust < b.trust ? a.trust : b.trust;
}

/// What a pair gains or loses: a `share` of its `own` score gives way to the score that the source
/// would have it get. A source that does not find the pair near never raises it.
inline float outside_gain(float own, float closeness, float floor, float reach, float share) {
  const float gap = floor + reach * closeness - own;
  return share * (closeness > 0 || gap < 0 ? gap : 0);
}

/// So many of a word's nearest elsewhere are looked for among its nearest here.
inline constexpr std::size_t kComparedNeighbors = 30;

struct WordAgreement {
  /// 1 if the two lists begin alike, and 0 if they have no word in common.
  float agreement = 0;
  /// The share of other spellings, of about its frequency, whose lists elsewhere fit its list here
  /// as well as its own does.
  float rivals = 1;
  /// The median agreement of the words of about its frequency.
  float usual = 0;
};

/// For each of the `known` targets, which come by falling frequency. `here` and `elsewhere` have
/// the nearest of every target, best first.
std::vector<WordAgreement> measure_agreement(std::span<const TargetIndex> known,
                                             std::span<const std::vector<Neighbor>> here,
                                             std::span<const std::vector<Neighbor>> elsewhere,
                                             int threads);

/// The gate of a word that the corpus has `count` times.
float trust_of(const WordAgreement& word, std::uint64_t count);

/// From 0 to 1: of all that lifts a pair above its `floor`, the part that is the source's.
/// `own` and `gain` are those of `outside_gain`, and `share` is its weight times the pair's gate.
double outside_share(double own, double gain, double floor, double share);

}  // namespace pds
