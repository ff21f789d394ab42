#include "similarity/change/change.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "similarity/senses/linkage.hpp"

namespace pds {
namespace {

constexpr std::size_t kShufflesForNoise = 60;
constexpr std::uint64_t kEnoughAsLarge = 15;
/// The uses of a unit share this. Whole numbers let a table stand for the logarithms.
constexpr std::uint32_t kWeightOfUnit = 6;

void shuffle_marks(std::span<std::uint8_t> marks, Random& random) {
  for (std::size_t left = marks.size(); left > 1; --left)
    std::swap(marks[left - 1], marks[random.below(left)]);
}

std::vector<std::uint8_t> first_marked(std::size_t size, std::size_t marked) {
  std::vector<std::uint8_t> marks(size);
  std::fill_n(marks.begin(), marked, 1);
  return marks;
}

}  // namespace

TwoSides::TwoSides(const DenseRows& uses, std::span<const UseOrigin> origins,
                   std::span<const float> widths)
    : widths_(widths.size()) {
  std::vector<std::uint32_t> unit_of;
  std::vector<std::uint32_t> uses_of_unit;
  for (std::size_t use = 0; use < origins.size(); ++use) {
    if (use == 0 || origins[use] != origins[use - 1]) {
      const bool same_document = use > 0 && origins[use].document == origins[use - 1].document;
      document_of_.push_back(use == 0 ? 0 : document_of_.back() + (same_document ? 0 : 1));
      units_in_a_ += origins[use].is_b ? 0 : 1;
      if (!origins[use].is_b) documents_in_a_ = document_of_.back() + 1;
      seed_ = mix_bits(seed_ + origins[use].document + 1);
      uses_of_unit.push_back(0);
    }
    unit_of.push_back(uses_of_unit.size() - 1);
    ++uses_of_unit.back();
  }
  const Linkage linkage(uses);
  for (const float width : widths) {
    const std::size_t first = sizes_.size();
    sizes_.resize(first + linkage.clusters_at(width));
    const std::vector<std::size_t> labels = linkage.labels(sizes_.size() - first);
    for (std::size_t use = 0; use < labels.size(); ++use) {
      members_.push_back({unit_of[use], static_cast<std::uint32_t>(first + labels[use]),
                          std::max(1U, kWeightOfUnit / uses_of_unit[unit_of[use]])});
      sizes_[members_.back().cluster] += members_.back().weight;
    }
  }
  logs_.resize(std::reduce(sizes_.begin(), sizes_.end()) / widths_ + 1);
  for (std::size_t x = 1; x < logs_.size(); ++x) logs_[x] = static_cast<double>(x) * std::log(x);
  divergence_ = divergence_of(first_marked(document_of_.size(), units_in_a_));
}

double TwoSides::divergence_of(std::span<const std::uint8_t> in_a) const {
  std::vector<std::uint32_t> of_a(sizes_.size());
  for (const auto& [unit, cluster, weight] : members_) of_a[cluster] += in_a[unit] * weight;
  // The entropy of the side among uses of the weight `all`, times that weight.
  const auto doubt = [&](std::size_t a, std::size_t all) {
    return logs_[all] - logs_[a] - logs_[all - a];
  };
  double left = 0;
  for (std::size_t cluster = 0; cluster < sizes_.size(); ++cluster)
    left += doubt(of_a[cluster], sizes_[cluster]);
  return 1 -
         left / widths_ / doubt(std::reduce(of_a.begin(), of_a.end()) / widths_, logs_.size() - 1);
}

double TwoSides::change() const {
  Random random(1);
  std::vector<std::uint8_t> in_a = first_marked(document_of_.size(), units_in_a_);
  double by_chance = 0;
  for (std::size_t done = 0; done < kShufflesForNoise; ++done) {
    shuffle_marks(in_a, random);
    by_chance += divergence_of(in_a) / kShufflesForNoise;
  }
  // Where every shuffle gives the same, the rest is rounding.
  return divergence_ - by_chance > 1e-9 ? divergence_ - by_chance : 0;
}

PermutationTest TwoSides::test(std::uint64_t most) const {
  // The same split, or its mirror image, must count as large despite rounding.
  const double observed = divergence_ - 1e-9;
  Random random(2, seed_);
  std::vector<std::uint8_t> documents = first_marked(document_of_.back() + 1, documents_in_a_);
  std::vector<std::uint8_t> in_a(document_of_.size());
  std::uint64_t as_large = 0;
  for (std::uint64_t shuffles = 1; shuffles <= most; ++shuffles) {
    shuffle_marks(documents, random);
    for (std::size_t unit = 0; unit < in_a.size(); ++unit)
      in_a[unit] = documents[document_of_[unit]];
    if (divergence_of(in_a) >= observed && ++as_large == kEnoughAsLarge)
      return {static_cast<double>(as_large) / static_cast<double>(shuffles)};
  }
  return {static_cast<double>(as_large + 1) / static_cast<double>(most + 1), true};
}

std::vector<PeerChange> change_of_peers(std::span<const double> changes,
                                        std::span<const std::uint64_t> frequencies) {
  constexpr std::size_t kPeers = 200;
  std::vector<std::size_t> order(changes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t word) { return frequencies[word]; });
  std::vector<PeerChange> found(changes.size());
  std::vector<double> peers(std::min(kPeers, changes.size()));
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::size_t first =
        std::min(rank - std::min(rank, kPeers / 2), order.size() - peers.size());
    for (std::size_t i = 0; i < peers.size(); ++i) peers[i] = changes[order[first + i]];
    std::ranges::sort(peers);
    const auto quartile = [&](std::size_t n) { return peers[n * (peers.size() - 1) / 4]; };
    found[order[rank]] = {quartile(2), std::min(quartile(3) + 1.5 * (quartile(3) - quartile(1)),
                                                peers[19 * (peers.size() - 1) / 20])};
  }
  return found;
}

std::vector<double> false_discovery_rates(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> rates(p_values.size());
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    least = std::min(least, p_values[order[rank - 1]] * static_cast<double>(order.size()) /
                                static_cast<double>(rank));
    rates[order[rank - 1]] = least;
  }
  return rates;
}

}  // namespace pds
