// A hub is a word that is near nearly every other. Cross-domain similarity local scaling (CSLS;
// Conneau et al. 2018) marks down each score by how near both words are to their neighbours anyway:
//
//     s'(a, b) = s(a, b) - (r(a) + r(b)) / 2
//
// That is half of CSLS, so it ranks the same on the scale of s.

#include "similarity/steps/hubness.hpp"

#include <cmath>
#include <numeric>

#include "similarity/steps/step.hpp"

namespace pds {
namespace {

Step::Apply read_hubness(SettingsReader& settings) {
  const int nearest = settings.number("hubness", 0, 0, kMaxNearest);
  settings.allow("hubness.weight");
  if (nearest == 0) return {};
  const auto weight = static_cast<float>(settings.number("hubness.weight", 1.0, 0.0, 2.0));
  return [=](Scoring& scoring) {
    const Hubness hubness(scoring.nearest(nearest));
    // A weight below 1 draws each r towards their mean, for a milder correction.
    std::vector<float> r = hubness.of_targets;
    for (float& one : r) one = std::lerp(hubness.mean, one, weight);
    scoring.store("hubness", r);
    scoring.rescore([r = std::move(r)](TargetIndex a, std::span<float> row) {
      for (std::size_t b = 0; b < row.size(); ++b) row[b] -= (r[a] + r[b]) / 2;
    });
  };
}

void explain_hubness(PairScoring& pair) {
  const auto [of_a, of_b] = pair.stored<float>("hubness");
  if (!of_a.empty()) pair.parts.emplace_back("hubness", -(of_a[0] + of_b[0]) / 2);
}

}  // namespace

Hubness::Hubness(std::span<const std::vector<Neighbor>> lists) {
  for (const std::vector<Neighbor>& list : lists) {
    double sum = 0;
    for (const Neighbor& neighbor : list) sum += neighbor.score;
    of_targets.push_back(list.empty() ? 0
                                      : static_cast<float>(sum / static_cast<double>(list.size())));
  }
  mean = static_cast<float>(std::accumulate(of_targets.begin(), of_targets.end(), 0.0) /
                            static_cast<double>(lists.size()));
}

extern const Step kHubnessStep{"hubness", read_hubness, explain_hubness, "hubness"};

}  // namespace pds
