#include "similarity/steps/gate.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr std::size_t kRivalSpellings = 300;

/// From 1 down to 0 just after the list's end.
float weight_here(std::size_t place) {
  const auto log_of = [](std::size_t at) { return std::log(static_cast<float>(at) + 3); };
  return (log_of(StoredOutside::kHere) - log_of(place)) /
         (log_of(StoredOutside::kHere) - log_of(0));
}

/// The start of a list elsewhere, with weights that fall with the place. Its product with the
/// weights of the same list here is 1.
std::vector<Neighbor> weighted_start(std::span<const Neighbor> list) {
  std::vector<Neighbor> start;
  float best = 0;
  for (std::size_t place = 0; place < std::min(kComparedNeighbors, list.size()); ++place) {
    start.push_back({list[place].target, 1 / std::sqrt(static_cast<float>(place) + 4)});
    best += start.back().score * weight_here(place);
  }
  for (Neighbor& neighbor : start) neighbor.score /= best;
  return start;
}

}  // namespace

RowScale RowScale::of(std::span<const Neighbor> nearest) {
  if (nearest.empty()) return {};
  const auto first = nearest.first(std::min<std::size_t>(10, nearest.size()));
  RowScale scale{nearest.back().score};
  for (const Neighbor& neighbor : first)
    scale.spread += (neighbor.score - scale.floor) / static_cast<float>(first.size());
  return scale;
}

std::vector<WordAgreement> measure_agreement(std::span<const TargetIndex> known,
                                             std::span<const std::vector<Neighbor>> here,
                                             std::span<const std::vector<Neighbor>> elsewhere,
                                             int threads) {
  std::vector<std::vector<Neighbor>> starts;
  starts.reserve(known.size());
  for (const TargetIndex word : known) starts.push_back(weighted_start(elsewhere[word]));
  const std::size_t compared = std::min(kRivalSpellings + 1, known.size());
  const auto first_compared = [&](std::size_t i) {
    return std::min(i - std::min(i, compared / 2), known.size() - compared);
  };

  std::vector<WordAgreement> found(known.size());
  parallel_blocks(known.size(), 256, threads, [&](std::size_t begin, std::size_t end, int) {
    std::vector<float> weights(here.size());
    const auto fit_of = [&](std::size_t spelling) {
      float fit = 0;
      for (const Neighbor& neighbor : starts[spelling])
        fit += neighbor.score * weights[neighbor.target];
      return fit;
    };
    for (std::size_t i = begin; i < end; ++i) {
      const std::vector<Neighbor>& own = here[known[i]];
      for (std::size_t place = 0; place < own.size(); ++place)
        weights[own[place].target] = weight_here(place);
      const float agreement = fit_of(i);
      const std::size_t first = first_compared(i);
      float rivals = 0;
      for (std::size_t other = first; other < first + compared; ++other)
        rivals += other != i && fit_of(other) >= agreement ? 1 : 0;
      found[i] = {std::min(agreement, 1.0F),
                  compared > 1 ? rivals / static_cast<float>(compared - 1) : 1};
      for (const Neighbor& neighbor : own) weights[neighbor.target] = 0;
    }
  });
  std::vector<float> around(compared);
  for (std::size_t i = 0; i < known.size(); ++i) {
    std::ranges::transform(std::span(found).subspan(first_compared(i), compared), around.begin(),
                           &WordAgreement::agreement);
    std::nth_element(around.begin(), around.begin() + std::ssize(around) / 2, around.end());
    found[i].usual = around[compared / 2];
  }
  return found;
}

// A word that is written for another has any share of rivals with equal chance, so the first test
// lets about one in twenty through. Those are mostly related to the word that they stand for, and
// the second test stops them where the corpus is good enough to show it. The corpus can say little
// of a word that it has a few times, so both tests are laxer then.
float trust_of(const WordAgreement& word, std::uint64_t count) {
  constexpr float kFewUses = 9;
  constexpr float kMostRivals = 0.05F;
  // As shares of the usual agreement.
  constexpr float kNoTrust = 0.4F;
  constexpr float kFullTrust = 0.7F;
  const float doubt = kFewUses / static_cast<float>(count);
  const float by_rivals = 2 - 2 * word.rivals / (kMostRivals + doubt * doubt * doubt);
  const float share = word.usual > 0 ? word.agreement / word.usual : 1;
  const float by_usual = (share + doubt - kNoTrust) / (kFullTrust - kNoTrust);
  return std::clamp(std::min(by_rivals, by_usual), 0.0F, 1.0F);
}

double outside_share(double own, double gain, double floor, double share) {
  const double of_corpus = std::max(0.0, (1 - share) * (own - floor));
  const double of_source = std::max(0.0, gain + share * (own - floor));
  // Less is the rounding of a source that only takes away.
  constexpr double kLeast = 1e-4;
  return of_source < kLeast ? 0 : of_source / (of_corpus + of_source);
}

}  // namespace pds
