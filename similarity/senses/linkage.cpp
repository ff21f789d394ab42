#include "similarity/senses/linkage.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "similarity/dense/matrices.hpp"

namespace pds {

// A merged cluster is no nearer to a third than the nearer of its parts was, so each cluster's
// nearest need be sought again only if that took part in the merge.
Linkage::Linkage(const DenseRows& uses) : uses_(uses.size()) {
  constexpr float kGone = -HUGE_VALF;
  std::vector<float> products = products_with_earlier(uses);
  std::vector<std::size_t> alive(uses_);
  std::iota(alive.begin(), alive.end(), 0);
  std::vector<float> sizes(uses_, 1);
  std::vector<std::size_t> nearest(uses_);
  const auto row = [&](std::size_t item) {
    return std::span(products).subspan(item * uses_, uses_);
  };
  const auto seek = [&](std::size_t item) {
    nearest[item] =
        std::ranges::max(alive, {}, [&](std::size_t other) { return row(item)[other]; });
  };
  for (const std::size_t item : alive) {
    row(item)[item] = kGone;
    for (std::size_t later = item + 1; later < uses_; ++later) row(item)[later] = row(later)[item];
    seek(item);
  }
  while (alive.size() > 1) {
    const std::size_t a =
        std::ranges::max(alive, {}, [&](std::size_t item) { return row(item)[nearest[item]]; });
    const std::size_t b = nearest[a];
    merges_.push_back({a, b, row(a)[b]});
    std::erase(alive, b);
    for (const std::size_t other : alive) {
      row(other)[a] = row(a)[other] =
          (sizes[a] * row(a)[other] + sizes[b] * row(b)[other]) / (sizes[a] + sizes[b]);
    }
    sizes[a] += sizes[b];
    for (const std::size_t other : alive) {
      if (nearest[other] == a || nearest[other] == b) seek(other);
    }
  }
}

std::vector<std::size_t> Linkage::labels(std::size_t clusters) const {
  std::vector<std::size_t> found(uses_);
  std::iota(found.begin(), found.end(), 0);
  // From the last merge back, so that the kept use already has its final cluster.
  for (std::size_t merge = uses_ - std::min(clusters, uses_); merge-- > 0;)
    found[merges_[merge].gone] = found[merges_[merge].kept];
  return renumbered(std::move(found));
}

std::size_t Linkage::clusters_at(float width) const {
  return uses_ - std::ranges::count_if(
                     merges_, [&](const Merge& merge) { return 1 - merge.likeness <= width; });
}

std::vector<std::size_t> renumbered(std::vector<std::size_t> labels) {
  std::vector<std::size_t> distinct = labels;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  for (std::size_t& label : labels)
    label = std::ranges::lower_bound(distinct, label) - distinct.begin();
  return labels;
}

}  // namespace pds
