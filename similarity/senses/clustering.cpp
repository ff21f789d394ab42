#include "similarity/senses/clustering.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

constexpr std::size_t kFirstClusters = 12;
/// A sense has at least so many uses, and this share of them.
constexpr double kFewestUses = 5;
constexpr double kLeastSenseShare = 0.04;

struct Cluster {
  std::vector<float> sum;
  double uses = 0;
  double squares = 0;

  void add(std::span<const float> vector, double count, double own_squares) {
    sum.resize(vector.size());
    std::ranges::transform(sum, vector, sum.begin(), std::plus());
    uses += count;
    squares += own_squares;
  }
  double within() const { return uses < 2 ? 0 : (dot(sum, sum) - squares) / (uses * (uses - 1)); }
  double cosine(const Cluster& other) const {
    return profile_cosine(within(), other.within(), dot(sum, other.sum) / (uses * other.uses));
  }
};

std::vector<Cluster> clusters_of(const UseVectors& uses, std::span<const std::size_t> labels) {
  std::map<std::size_t, Cluster> by_label;
  for (std::size_t use = 0; use < uses.count; ++use)
    by_label[labels[use]].add(uses[use], 1, dot(uses[use], uses[use]));
  std::vector<Cluster> clusters;
  for (auto& [label, cluster] : by_label) clusters.push_back(std::move(cluster));
  return clusters;
}

void merge_alike(std::vector<Cluster>& clusters, double fewest, double same_sense) {
  while (clusters.size() > 1) {
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::uses);
    const bool is_small = clusters.back().uses < fewest;
    std::tuple<double, std::size_t, std::size_t> best{-HUGE_VAL, 0, 0};
    for (std::size_t b = is_small ? clusters.size() - 1 : 1; b < clusters.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a)
        best = std::max(best, {clusters[a].cosine(clusters[b]), a, b});
    }
    const auto [cosine, a, b] = best;
    if (!is_small && cosine < same_sense) return;
    clusters[a].add(clusters[b].sum, clusters[b].uses, clusters[b].squares);
    clusters.erase(clusters.begin() + static_cast<std::ptrdiff_t>(b));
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

SenseCentres::SenseCentres(const UseVectors& uses, double same_sense) {
  std::vector<std::size_t> labels = average_linkage(uses.products(), uses.count, kFirstClusters);
  const double fewest = std::max(kFewestUses, kLeastSenseShare * static_cast<double>(uses.count));
  std::vector<Cluster> clusters = clusters_of(uses, labels);
  merge_alike(clusters, fewest, same_sense);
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
