#include "similarity/senses/clustering.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "similarity/dense/row_products.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

constexpr std::size_t kFirstClusters = 12;
/// A sense has at least so many uses, and this share of them.
constexpr double kFewestUses = 5;
constexpr double kLeastSenseShare = 0.04;

/// The sums over a group of uses.
struct Cluster {
  std::size_t label;
  double uses = 0;
  std::vector<float> sum;
  /// Of each place of the vectors.
  std::vector<float> squares;
};

/// The largest first.
std::vector<Cluster> clusters_of(const UseVectors& uses, std::span<const std::size_t> labels) {
  const std::size_t width = uses.rows.width();
  std::map<std::size_t, std::vector<const float*>> members;
  for (std::size_t use = 0; use < uses.count; ++use) members[labels[use]].push_back(uses.rows[use]);
  std::vector<Cluster> clusters;
  for (const auto& [label, rows] : members) {
    Cluster& made =
        clusters.emplace_back(Cluster{label, static_cast<double>(rows.size()),
                                      std::vector<float>(width), std::vector<float>(width)});
    for (const float* row : rows) {
      for (std::size_t i = 0; i < width; ++i) {
        made.sum[i] += row[i];
        made.squares[i] += row[i] * row[i];
      }
    }
  }
  std::ranges::stable_sort(clusters, std::greater(), &Cluster::uses);
  return clusters;
}

/// The profile_cosine of one view, scaled as if its mean square were 1.
double cosine_in(SenseRule::View view, const Cluster& a, const Cluster& b) {
  const auto part = [&](const std::vector<float>& all) {
    return std::span(all).subspan(view.first, view.size);
  };
  const auto squares = [&](const Cluster& one) {
    return std::accumulate(part(one.squares).begin(), part(one.squares).end(), 0.0);
  };
  const double scale = std::max(1e-9, (squares(a) + squares(b)) / (a.uses + b.uses));
  const auto within = [&](const Cluster& one) {
    if (one.uses < 2) return 0.0;
    return (dot(part(one.sum), part(one.sum)) - squares(one)) / (one.uses * (one.uses - 1));
  };
  return profile_cosine(within(a) / scale, within(b) / scale,
                        dot(part(a.sum), part(b.sum)) / (a.uses * b.uses) / scale);
}

/// The labels of two clusters that should be one, if there are such. A cluster that is too small
/// goes first, to the nearest.
std::optional<std::pair<std::size_t, std::size_t>> next_merge(std::span<const Cluster> clusters,
                                                              double fewest,
                                                              const SenseRule& rule) {
  if (clusters.size() < 2) return std::nullopt;
  const bool is_small = clusters.back().uses < fewest;
  std::tuple<double, double, std::size_t, std::size_t> best{HUGE_VAL, 0, 0, 0};
  for (std::size_t b = is_small ? clusters.size() - 1 : 1; b < clusters.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      double difference = is_small ? 0 : 1;
      for (const SenseRule::View view : rule.views)
        difference *= std::max(0.0, 1 - cosine_in(view, clusters[a], clusters[b]));
      const double cosine = cosine_in({0, clusters[a].sum.size()}, clusters[a], clusters[b]);
      best = std::min(best, {difference, -cosine, clusters[a].label, clusters[b].label});
    }
  }
  const auto [difference, unlikeness, a, b] = best;
  if (!is_small && difference > rule.least_difference) return std::nullopt;
  return std::pair(a, b);
}

/// Spherical k-means: gives each use the label of the nearest cluster, until none moves.
void move_to_nearest(const UseVectors& uses, std::span<std::size_t> labels, int rounds) {
  const std::size_t width = uses.rows.width();
  std::vector<const float*> rows(uses.count);
  for (std::size_t use = 0; use < uses.count; ++use) rows[use] = uses.rows[use];
  Prefetcher none;
  for (bool moved = true; moved && rounds-- > 0;) {
    std::map<std::size_t, std::vector<const float*>> members;
    for (std::size_t use = 0; use < uses.count; ++use) members[labels[use]].push_back(rows[use]);
    DenseRows sums(members.size(), width);
    std::vector<float*> centres;
    std::vector<std::size_t> names;
    for (const auto& [label, own] : members) {
      constexpr float kOnce = 1;
      names.push_back(label);
      centres.push_back(sums[centres.size()]);
      store_sums(Store::kSet, DenseSums{std::span(centres).last(1), own, &kOnce, 0, 0}, {0, width},
                 none);
      scale_to_length({centres.back(), width});
    }
    std::vector<float> cosines(uses.count * centres.size());
    dot_products(rows, centres, width, cosines.data(), centres.size(), none);
    moved = false;
    for (std::size_t use = 0; use < uses.count; ++use) {
      const auto own = std::span(cosines).subspan(use * centres.size(), centres.size());
      const std::size_t nearest = names[std::ranges::max_element(own) - own.begin()];
      moved |= std::exchange(labels[use], nearest) != nearest;
    }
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
std::vector<std::size_t> average_linkage(std::vector<float> products, std::size_t items,
                                         std::size_t clusters) {
  constexpr float kGone = -HUGE_VALF;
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
  return labels;
}

SenseCentres::SenseCentres(const UseVectors& uses, const SenseRule& rule) {
  std::vector<std::size_t> labels = average_linkage(uses.products(), uses.count, kFirstClusters);
  const double fewest = std::max(kFewestUses, kLeastSenseShare * static_cast<double>(uses.count));
  std::vector<Cluster> clusters;
  while (true) {
    move_to_nearest(uses, labels, rule.rounds);
    clusters = clusters_of(uses, labels);
    const auto merge = next_merge(clusters, fewest, rule);
    if (!merge) break;
    std::ranges::replace(labels, merge->second, merge->first);
  }
  for (Cluster& cluster : clusters) scale_to_length(centres_.emplace_back(std::move(cluster.sum)));
  for (std::size_t use = 0; use < uses.count; ++use) labels[use] = sense_of(uses[use]);

  // Each use now has the nearest sense, which may have changed their sizes.
  std::vector<std::pair<std::ptrdiff_t, std::vector<float>>> sized;
  for (std::size_t sense = 0; sense < centres_.size(); ++sense)
    sized.emplace_back(std::ranges::count(labels, sense), std::move(centres_[sense]));
  std::ranges::sort(sized, std::greater());
  centres_.clear();
  for (auto& [size, centre] : sized) {
    if (size > 0) centres_.push_back(std::move(centre));
  }
}

float SenseCentres::nearness(std::span<const float> use, std::size_t sense) const {
  return dot(use, centres_[sense]);
}

std::size_t SenseCentres::sense_of(std::span<const float> use) const {
  std::size_t best = 0;
  for (std::size_t sense = 1; sense < size(); ++sense)
    best = nearness(use, sense) > nearness(use, best) ? sense : best;
  return best;
}

}  // namespace pds
