#include "similarity/senses/clustering.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/senses/linkage.hpp"

namespace pds {
namespace {

constexpr std::size_t kFirstClusters = 12;
/// A sense has at least so many uses, and this share of them.
constexpr double kFewestUses = 5;
constexpr double kLeastSenseShare = 0.04;

/// The cosine of two groups' profiles, from the mean product of two *different* uses within the
/// first, within the second, and across them. Unlike the cosine of their means, it does not fall
/// as the groups get smaller.
double profile_cosine(double within_a, double within_b, double across) {
  constexpr double kLeastCoherence = 0.02;
  return across /
         std::sqrt(std::max(within_a, kLeastCoherence) * std::max(within_b, kLeastCoherence));
}

/// A division of some uses, with no cluster empty.
struct Clusters {
  Clusters(const DenseRows& uses, std::vector<std::size_t> of_uses)
      : labels(renumbered(std::move(of_uses))),
        sizes(std::ranges::max(labels) + 1),
        means(means_by_label(uses, labels, sizes.size())) {
    for (const std::size_t label : labels) ++sizes[label];
  }

  DenseRows centres() const {
    DenseRows units = means;
    for (std::size_t label = 0; label < units.size(); ++label) scale_to_length(units.row(label));
    return units;
  }

  std::vector<std::size_t> labels;
  std::vector<double> sizes;
  DenseRows means;
};

/// The profile_cosine of each two clusters.
std::vector<std::vector<double>> cosines_of(const DenseRows& uses, const Clusters& clusters) {
  const std::vector<double>& sizes = clusters.sizes;
  const DenseRows& means = clusters.means;
  std::vector<double> squares(sizes.size());
  for (std::size_t use = 0; use < uses.size(); ++use)
    squares[clusters.labels[use]] += dot(uses.row(use), uses.row(use));
  const auto within = [&](std::size_t a) {
    const double n = sizes[a];
    return n < 2 ? 0 : (n * n * dot(means.row(a), means.row(a)) - squares[a]) / (n * (n - 1));
  };
  std::vector cosines(sizes.size(), std::vector<double>(sizes.size()));
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      cosines[a][b] = cosines[b][a] =
          profile_cosine(within(a), within(b), dot(means.row(a), means.row(b)));
  }
  return cosines;
}

/// Two clusters that should be one, the larger first, if there are such. A cluster that is too
/// small goes before all others, to the nearest.
std::optional<std::pair<std::size_t, std::size_t>> next_merge(const DenseRows& uses,
                                                              const Clusters& clusters,
                                                              double least_difference) {
  const std::vector<std::size_t> by_size = places_of_highest(clusters.sizes);
  if (by_size.size() < 2) return std::nullopt;
  const bool is_small = clusters.sizes[by_size.back()] <
                        std::max(kFewestUses, kLeastSenseShare * static_cast<double>(uses.size()));
  const auto cosines = cosines_of(uses, clusters);
  std::tuple<double, std::size_t, std::size_t> best{HUGE_VAL, 0, 0};
  for (std::size_t place = is_small ? by_size.size() - 1 : 1; place < by_size.size(); ++place) {
    const std::size_t b = by_size[place];
    for (const std::size_t a : std::span(by_size).first(place))
      best = std::min(best, {1 - cosines[a][b], a, b});
  }
  const auto [difference, a, b] = best;
  if (!is_small && difference > least_difference) return std::nullopt;
  return std::pair(a, b);
}

}  // namespace

DenseRows sense_centres(const DenseRows& uses, double least_difference) {
  Clusters clusters(uses, Linkage(uses).labels(kFirstClusters));
  while (const auto merge = next_merge(uses, clusters, least_difference)) {
    std::ranges::replace(clusters.labels, merge->second, merge->first);
    clusters = Clusters(uses, clusters.labels);
  }

  // Each use will go to the nearest centre, which may change their sizes.
  const DenseRows centres = clusters.centres();
  std::vector<std::pair<std::size_t, std::vector<float>>> sized;
  for (std::size_t sense = 0; sense < centres.size(); ++sense)
    sized.emplace_back(0, std::vector(centres.row(sense).begin(), centres.row(sense).end()));
  for (const std::size_t sense : nearest_centres(uses, centres)) ++sized[sense].first;
  std::erase_if(sized, [](const auto& sense) { return sense.first == 0; });
  std::ranges::sort(sized, std::greater());
  DenseRows sorted(sized.size(), uses.width());
  for (std::size_t sense = 0; sense < sized.size(); ++sense)
    std::ranges::copy(sized[sense].second, sorted[sense]);
  return sorted;
}

std::vector<std::size_t> nearest_centres(const DenseRows& uses, const DenseRows& centres) {
  const std::vector<float> products = dot_products(uses, centres);
  std::vector<std::size_t> nearest(uses.size());
  for (std::size_t use = 0; use < uses.size(); ++use) {
    const auto own = std::span(products).subspan(use * centres.size(), centres.size());
    nearest[use] = std::ranges::max_element(own) - own.begin();
  }
  return nearest;
}

}  // namespace pds
