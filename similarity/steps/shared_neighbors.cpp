// Words that are alike have the same neighbours. With s a score on the scale of a logarithm,
//
//     s'(a, b) = s(a, b) + weight * cos(n_a, n_b)
//
// where n_a(x) is exp s(a, x) for the nearest neighbours x of a, and 0 for every other word.

#include <cmath>

#include "similarity/steps/step.hpp"

namespace pds {
namespace {

/// One n_a(x), as it is stored. Zeros fill up a short profile.
struct ProfileEntry {
  WordId word;
  float weight;
};

/// Turns the nearest neighbours of a into n_a, scaled so that the dot product of two such profiles
/// is the whole of weight * cos.
void make_profile(std::span<Neighbor> nearest, float weight) {
  if (nearest.empty()) return;
  // Subtracting the best score keeps exp in range, and the cosine ignores the common factor.
  const float best = nearest.front().score;
  float squares = 0;
  for (Neighbor& neighbor : nearest) {
    neighbor.score = std::exp(neighbor.score - best);
    squares += neighbor.score * neighbor.score;
  }
  for (Neighbor& neighbor : nearest) neighbor.score *= std::sqrt(weight / squares);
}

void share_neighbors(Scoring& scoring, std::size_t nearest, float weight) {
  std::vector<std::vector<Neighbor>> profiles = scoring.nearest(nearest);
  std::vector<ProfileEntry> stored(profiles.size() * nearest);
  // For each word, those whose profile has it. A row's dot products then touch only the words that
  // share a neighbour with it.
  std::vector<std::vector<Neighbor>> holders(profiles.size());
  for (TargetIndex a = 0; a < profiles.size(); ++a) {
    make_profile(profiles[a], weight);
    for (std::size_t at = a * nearest; const Neighbor& x : profiles[a]) {
      stored[at++] = {scoring.targets.words[x.target], x.score};
      holders[x.target].push_back({a, x.score});
    }
  }
  scoring.store("profiles", stored);
  scoring.rescore([profiles = std::move(profiles), holders = std::move(holders)](
                      TargetIndex a, std::span<float> row) {
    for (const Neighbor& x : profiles[a]) {
      for (const Neighbor& b : holders[x.target]) row[b.target] += x.score * b.score;
    }
  });
}

Step::Apply read_shared_neighbors(SettingsReader& settings) {
  const int nearest = settings.number("shared.neighbors", 20, 1, kMaxNearest);
  const auto weight = static_cast<float>(settings.number("shared.weight", 0.0, 0.0, kMaxWeight));
  if (weight == 0) return {};
  return [=](Scoring& scoring) { share_neighbors(scoring, nearest, weight); };
}

void explain_shared_neighbors(PairScoring& pair) {
  const auto [of_a, of_b] = pair.stored<ProfileEntry>("profiles");
  if (of_a.empty()) return;
  float product = 0;
  for (const ProfileEntry& x : of_a) {
    for (const ProfileEntry& y : of_b) product += x.word == y.word ? x.weight * y.weight : 0;
  }
  pair.parts.emplace_back("shared", product);
}

}  // namespace

extern const Step kSharedNeighborsStep{"shared", read_shared_neighbors, explain_shared_neighbors,
                                       "shared.neighbors"};

}  // namespace pds
