// Groups of a word's uses: their clustering into senses, and the change between two of them.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/random.hpp"
#include "similarity/change/change.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/senses/clustering.hpp"
#include "similarity/senses/examples.hpp"
#include "similarity/senses/linkage.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

constexpr std::size_t kUseLength = 32;
constexpr std::array kWidths = {0.55F, 0.7F, 0.8F};

/// Unit vectors, each scattered around the axis of its kind.
DenseRows uses_around(std::span<const std::size_t> kinds, float noise, std::uint64_t seed) {
  Random random(seed);
  DenseRows uses(kinds.size(), kUseLength);
  for (std::size_t use = 0; use < kinds.size(); ++use) {
    const std::span<float> row = uses.row(use);
    for (float& value : row) value = noise * static_cast<float>(random.uniform() - 0.5);
    row[kinds[use]] += 1;
    scale_to_length(row);
  }
  return uses;
}

TEST(Matrices, HaveThePlainProductsAndMeans) {
  for (const std::size_t size : {1, 7, 64, 131}) {
    const DenseRows a = uses_around(std::vector<std::size_t>(size), 4, size);
    const DenseRows b = uses_around(std::vector<std::size_t>(140 - size), 4, 1);
    const std::vector<float> across = dot_products(a, b);
    const std::vector<float> within = products_with_earlier(a);
    std::vector<std::size_t> labels;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < b.size(); ++j)
        ASSERT_NEAR(across[i * b.size() + j], dot(a.row(i), b.row(j)), 1e-6);
      for (std::size_t j = 0; j < size; ++j)
        ASSERT_NEAR(within[i * size + j], j < i ? dot(a.row(i), a.row(j)) : 0, 1e-6);
      labels.push_back(i * i % 4);
    }
    const DenseRows means = means_by_label(a, labels, 4);
    DenseRows plain(4, kUseLength);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t k = 0; k < kUseLength; ++k)
        plain[labels[i]][k] += a[i][k] / static_cast<float>(std::ranges::count(labels, labels[i]));
    }
    for (std::size_t label = 0; label < 4; ++label) {
      for (std::size_t k = 0; k < kUseLength; ++k)
        ASSERT_NEAR(means[label][k], plain[label][k], 1e-6);
    }
  }
}

/// Documents of one or two units, with one to three uses each.
struct TwoRandomSides {
  TwoRandomSides(std::uint32_t documents, std::size_t kind_of_b, std::uint64_t seed) {
    Random random(seed);
    for (std::uint32_t document = 0; document < documents; ++document) {
      for (std::uint32_t unit = 0, units = 1 + random.below(2); unit < units; ++unit) {
        const bool is_b = document >= documents / 2;
        origins.resize(origins.size() + 1 + random.below(3), {is_b, document, unit});
        kinds.resize(origins.size(), is_b ? kind_of_b : 0);
      }
    }
    uses.emplace(uses_around(kinds, 1, seed));
  }

  /// The mutual information of side and cluster, over the entropy of the side. `in_a` has a bit for
  /// each document.
  double plain_divergence(std::uint32_t in_a) const {
    const Linkage linkage(*uses);
    double sum = 0;
    for (const float width : kWidths) {
      const auto labels = linkage.labels(linkage.clusters_at(width));
      std::map<std::pair<std::uint32_t, std::size_t>, double> joint;
      std::map<std::uint32_t, double> sides;
      std::map<std::size_t, double> clusters;
      const auto units = static_cast<double>(std::set(origins.begin(), origins.end()).size());
      for (std::size_t use = 0; use < origins.size(); ++use) {
        const double p = 1 / units / static_cast<double>(std::ranges::count(origins, origins[use]));
        const std::uint32_t side = in_a >> origins[use].document & 1;
        joint[{side, labels[use]}] += p;
        sides[side] += p;
        clusters[labels[use]] += p;
      }
      const double entropy = -sides[0] * std::log(sides[0]) - sides[1] * std::log(sides[1]);
      for (const auto& [both, p] : joint)
        sum += p * std::log(p / sides[both.first] / clusters[both.second]) / entropy;
    }
    return sum / kWidths.size();
  }

  std::vector<UseOrigin> origins;
  std::vector<std::size_t> kinds;
  std::optional<DenseRows> uses;
};

TEST(TwoSides, HaveTheDivergenceAndPOfEverySplitOfTheDocuments) {
  constexpr std::uint32_t kFirstThree = 0b111;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const TwoRandomSides made(6, seed % 2, seed);
    const TwoSides sides(*made.uses, made.origins, kWidths);
    const double observed = made.plain_divergence(kFirstThree);
    EXPECT_NEAR(sides.divergence(), observed, 1e-5);
    double exact = 0;
    for (std::uint32_t in_a = 0; in_a < 64; ++in_a) {
      if (std::popcount(in_a) == 3 && made.plain_divergence(in_a) > observed - 1e-9)
        exact += 1.0 / 20;
    }
    // It stops after fifteen shuffles that are as large, so p is within about a quarter.
    const PermutationTest test = sides.test(100'000);
    EXPECT_FALSE(test.ran_out);
    EXPECT_NEAR(std::log(test.p), std::log(exact), 0.75) << "seed " << seed;
  }
}

TEST(ChangeOfPeers, FollowsFrequencyAndNotASingleWord) {
  std::vector<double> changes;
  std::vector<std::uint64_t> frequencies;
  for (std::uint64_t word = 0; word < 1000; ++word) {
    frequencies.push_back(word % 2 == 0 ? 10 : 500);
    changes.push_back((word % 2 == 0 ? 0.1 : 0.4) + 0.01 * static_cast<double>(word % 5));
  }
  changes[20] = 0.3;
  const std::vector<PeerChange> peers = change_of_peers(changes, frequencies);
  for (std::size_t word = 0; word < changes.size(); ++word)
    EXPECT_EQ(changes[word] > peers[word].fence, word == 20) << word;
  EXPECT_NEAR(peers[20].median, 0.12, 1e-9);
  EXPECT_NEAR(peers[999].median, 0.42, 1e-9);
}

TEST(TwoSides, TellChangeFromChance) {
  int alarms = 0;
  double change = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const TwoRandomSides same(16, 0, seed);
    const TwoSides sides(*same.uses, same.origins, kWidths);
    alarms += sides.test(200).p <= 0.1 ? 1 : 0;
    change += sides.change() / 100;
  }
  EXPECT_NEAR(alarms, 10, 8);
  EXPECT_LT(change, 0.03);

  const TwoRandomSides changed(40, 1, 1);
  const TwoSides sides(*changed.uses, changed.origins, kWidths);
  EXPECT_GT(sides.change(), 0.4);
  EXPECT_TRUE(sides.test(199).ran_out);
  EXPECT_DOUBLE_EQ(sides.test(199).p, 1.0 / 200);
}

TEST(FalseDiscoveryRates, AreTheLeastLevelsAtWhichTheStepUpRuleAccepts) {
  Random random(1);
  std::vector<double> p(60);
  for (double& value : p) value = std::pow(static_cast<double>(1 + random.below(30)) / 30, 3);
  const std::vector<double> rates = false_discovery_rates(p);
  for (std::size_t i = 0; i < p.size(); ++i) {
    double least = 1;
    for (const double cut : p) {
      const auto accepted = std::ranges::count_if(p, [&](double value) { return value <= cut; });
      if (cut >= p[i]) least = std::min(least, cut * 60 / static_cast<double>(accepted));
    }
    EXPECT_DOUBLE_EQ(rates[i], least);
  }
}

using Partition = std::set<std::set<std::size_t>>;

/// Merges the two clusters whose items have the highest mean product.
void merge_plainly(Partition& clusters, const DenseRows& uses) {
  std::tuple<double, std::set<std::size_t>, std::set<std::size_t>> best{-HUGE_VAL, {}, {}};
  for (auto a = clusters.begin(); a != clusters.end(); ++a) {
    for (auto b = clusters.begin(); b != a; ++b) {
      double sum = 0;
      for (const std::size_t i : *a) {
        for (const std::size_t j : *b) sum += dot(uses.row(i), uses.row(j));
      }
      const double mean = sum / static_cast<double>(a->size() * b->size());
      if (mean > std::get<0>(best)) best = {mean, *a, *b};
    }
  }
  auto& [mean, a, b] = best;
  clusters.erase(a);
  clusters.erase(b);
  a.merge(b);
  clusters.insert(a);
}

TEST(AverageLinkage, MergesAsThePlainRuleDoes) {
  constexpr std::size_t kItems = 30;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const DenseRows uses = uses_around(std::vector<std::size_t>(kItems), 4, seed);
    Partition expected;
    for (std::size_t item = 0; item < kItems; ++item) expected.insert({item});
    while (expected.size() > 1) {
      merge_plainly(expected, uses);
      const auto labels = Linkage(uses).labels(expected.size());
      std::vector<std::set<std::size_t>> members(kItems);
      for (std::size_t item = 0; item < kItems; ++item) members[labels[item]].insert(item);
      Partition found(members.begin(), members.end());
      found.erase(std::set<std::size_t>());
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(SenseCentres, AreAsManyAsWerePlantedAndTheCommonestFirst) {
  for (const std::vector<std::size_t>& sizes :
       {std::vector<std::size_t>{1}, {150}, {100, 50}, {70, 50, 30}}) {
    std::vector<std::size_t> kinds;
    for (std::size_t kind = sizes.size(); kind-- > 0;)
      kinds.resize(kinds.size() + sizes[kind], kind);
    const DenseRows uses = uses_around(kinds, 0.4F, 1);
    const DenseRows centres = sense_centres(uses, 0.5);
    ASSERT_EQ(centres.size(), sizes.size());
    EXPECT_EQ(nearest_centres(uses, centres), kinds);
    EXPECT_EQ(Linkage(uses).clusters_at(0.6F), sizes.size());
  }
}

TEST(SenseCentres, LeaveNoSenseToAFewStrayUses) {
  std::vector<std::size_t> kinds(150);
  kinds[3] = kinds[70] = 1;
  EXPECT_EQ(sense_centres(uses_around(kinds, 0.4F, 1), 0.5).size(), 1);
}

TEST(CentresFromExamples, LeadTheOtherUsesToTheirKind) {
  std::vector<std::size_t> kinds(60);
  std::fill_n(kinds.begin(), 10, 1);
  std::vector<std::optional<std::size_t>> given(kinds.size());
  for (const std::size_t use : {0, 1, 30, 31}) given[use] = kinds[use];
  const DenseRows uses = uses_around(kinds, 0.4F, 1);
  EXPECT_EQ(nearest_centres(uses, centres_from_examples(uses, given, 2)), kinds);
}

}  // namespace
}  // namespace pds::test
