#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "similarity/similarity.hpp"

namespace pds {

/// Two different targets, and their score.
struct ScoredPair {
  TargetIndex a;
  TargetIndex b;
  float score;
};

/// Numbers some pairs of targets, in which the order does not matter.
class PairIndex {
 public:
  struct Partner {
    TargetIndex target;
    std::uint32_t pair;
  };

  /// A pair may be given more than once.
  PairIndex(std::size_t targets, std::vector<ScoredPair> pairs)
      : pairs_(std::move(pairs)), partners_(targets) {
    for (ScoredPair& pair : pairs_)
      pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b), pair.score};
    sort_by(&ScoredPair::b);
    sort_by(&ScoredPair::a);
    const auto same = [](const ScoredPair& x, const ScoredPair& y) {
      return x.a == y.a && x.b == y.b;
    };
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end(), same), pairs_.end());
    for (std::uint32_t i = 0; i < pairs_.size(); ++i) {
      partners_[pairs_[i].a].push_back({pairs_[i].b, i});
      partners_[pairs_[i].b].push_back({pairs_[i].a, i});
    }
  }

  std::size_t targets() const { return partners_.size(); }
  /// By number; `a` is the lower.
  std::span<const ScoredPair> pairs() const { return pairs_; }
  /// By rising target.
  std::span<const Partner> partners(TargetIndex a) const { return partners_[a]; }
  std::optional<std::uint32_t> find(TargetIndex a, TargetIndex b) const {
    const std::span<const Partner> all = partners_[a];
    if (all.empty()) return std::nullopt;
    // The number of steps does not depend on the comparisons, so they need no branch.
    std::size_t at = 0;
    for (std::size_t count = all.size(); count > 1; count -= count / 2)
      at += count / 2 & -static_cast<std::size_t>(all[at + count / 2].target <= b);
    return all[at].target == b ? std::optional(all[at].pair) : std::nullopt;
  }

 private:
  /// A counting sort, which keeps the order of equal ones.
  void sort_by(TargetIndex ScoredPair::*end) {
    std::vector<std::size_t> starts(partners_.size());
    for (const ScoredPair& pair : pairs_) ++starts[pair.*end];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    std::vector<ScoredPair> sorted(pairs_.size());
    for (const ScoredPair& pair : pairs_) sorted[starts[pair.*end]++] = pair;
    pairs_ = std::move(sorted);
  }

  std::vector<ScoredPair> pairs_;
  std::vector<std::vector<Partner>> partners_;
};

}  // namespace pds
