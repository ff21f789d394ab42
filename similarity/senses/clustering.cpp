#include "similarity/senses/clustering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

constexpr std::size_t kFirstClusters = 12;
/// A sense has at least so many uses, and this share of them.
constexpr double kFewestUses = 5;
constexpr double kLeastSenseShare = 0.04;

/// The same clusters in the same order, numbered from 0 without gaps.
std::vector<std::size_t> renumbered(std::vector<std::size_t> labels) {
  const std::set distinct(labels.begin(), labels.end());
  for (std::size_t& label : labels) label = std::distance(distinct.begin(), distinct.find(label));
  return labels;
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

/// The profile_cosine of each two clusters in one view, scaled as if its mean square were 1.
std::vector<std::vector<double>> cosines_in(UseView view, const DenseRows& uses,
                                            const Clusters& clusters) {
  const auto product = [&](const DenseRows& rows, std::size_t a, std::size_t b) -> double {
    return dot(rows.row(a).subspan(view.first, view.size),
               rows.row(b).subspan(view.first, view.size));
  };
  const std::vector<double>& sizes = clusters.sizes;
  std::vector<double> squares(sizes.size());
  for (std::size_t use = 0; use < uses.size(); ++use)
    squares[clusters.labels[use]] += product(uses, use, use);
  const auto within = [&](std::size_t a) {
    const double n = sizes[a];
    return n < 2 ? 0 : (n * n * product(clusters.means, a, a) - squares[a]) / (n * (n - 1));
  };
  std::vector cosines(sizes.size(), std::vector<double>(sizes.size()));
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double scale = std::max(1e-9, (squares[a] + squares[b]) / (sizes[a] + sizes[b]));
      cosines[a][b] = cosines[b][a] = profile_cosine(within(a) / scale, within(b) / scale,
                                                     product(clusters.means, a, b) / scale);
    }
  }
  return cosines;
}

/// Two clusters that should be one, the larger first, if there are such. A cluster that is too
/// small goes before all others, to the nearest.
std::optional<std::pair<std::size_t, std::size_t>> next_merge(const DenseRows& uses,
                                                              const Clusters& clusters,
                                                              const SenseRule& rule) {
  const std::vector<std::size_t> by_size = places_of_highest(clusters.sizes);
  if (by_size.size() < 2) return std::nullopt;
  const bool is_small = clusters.sizes[by_size.back()] <
                        std::max(kFewestUses, kLeastSenseShare * static_cast<double>(uses.size()));
  const auto cosines = cosines_in(kWholeView, uses, clusters);
  std::vector<std::vector<std::vector<double>>> by_view;
  for (const UseView view : rule.views) by_view.push_back(cosines_in(view, uses, clusters));
  std::tuple<double, double, std::size_t, std::size_t> best{HUGE_VAL, 0, 0, 0};
  for (std::size_t place = is_small ? by_size.size() - 1 : 1; place < by_size.size(); ++place) {
    const std::size_t b = by_size[place];
    for (const std::size_t a : std::span(by_size).first(place)) {
      double difference = is_small ? 0 : 1;
      for (const auto& in_view : by_view) difference *= std::max(0.0, 1 - in_view[a][b]);
      best = std::min(best, {difference, -cosines[a][b], a, b});
    }
  }
  const auto [difference, unlikeness, a, b] = best;
  if (!is_small && difference > rule.least_difference) return std::nullopt;
  return std::pair(a, b);
}

/// Spherical k-means: moves each use to the nearest cluster, until none moves.
void move_to_nearest(const DenseRows& uses, Clusters& clusters, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::size_t> nearest = nearest_centres(uses, clusters.centres());
    if (nearest == clusters.labels) return;
    clusters = Clusters(uses, std::move(nearest));
  }
}

}  // namespace

double profile_cosine(double within_a, double within_b, double across) {
  constexpr double kLeastCoherence = 0.02;
  return across /
         std::sqrt(std::max(within_a, kLeastCoherence) * std::max(within_b, kLeastCoherence));
}

// A merged cluster is no nearer to a third than the nearer of its parts was, so each cluster's
// nearest need be sought again only if that took part in the merge.
std::vector<std::size_t> average_linkage(const DenseRows& uses, std::size_t clusters) {
  constexpr float kGone = -HUGE_VALF;
  const std::size_t items = uses.size();
  std::vector<float> products = products_with_earlier(uses);
  std::vector<std::size_t> labels(items);
  std::iota(labels.begin(), labels.end(), 0);
  std::vector<std::size_t> alive = labels;
  std::vector<float> sizes(items, 1);
  std::vector<std::size_t> nearest(items);
  const auto row = [&](std::size_t item) {
    return std::span(products).subspan(item * items, items);
  };
  const auto seek = [&](std::size_t item) {
    nearest[item] = std::ranges::max_element(row(item)) - row(item).begin();
  };
  for (const std::size_t item : alive) {
    row(item)[item] = kGone;
    for (std::size_t later = item + 1; later < items; ++later) row(item)[later] = row(later)[item];
    seek(item);
  }
  while (alive.size() > clusters) {
    const std::size_t a =
        std::ranges::max(alive, {}, [&](std::size_t item) { return row(item)[nearest[item]]; });
    const std::size_t b = nearest[a];
    std::erase(alive, b);
    for (const std::size_t other : alive) {
      row(other)[a] = row(a)[other] =
          (sizes[a] * row(a)[other] + sizes[b] * row(b)[other]) / (sizes[a] + sizes[b]);
      row(other)[b] = kGone;
    }
    sizes[a] += sizes[b];
    std::ranges::replace(labels, b, a);
    for (const std::size_t other : alive) {
      if (nearest[other] == a || nearest[other] == b) seek(other);
    }
  }
  return renumbered(std::move(labels));
}

DenseRows sense_centres(const DenseRows& uses, const SenseRule& rule) {
  Clusters clusters(uses, average_linkage(uses, kFirstClusters));
  while (true) {
    move_to_nearest(uses, clusters, rule.rounds);
    const auto merge = next_merge(uses, clusters, rule);
    if (!merge) break;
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
