#include "similarity/steps/gate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using GateLists = std::vector<std::vector<Neighbor>>;

GateLists random_gate_lists(TargetIndex words, std::size_t length, Random& random) {
  GateLists lists(words);
  for (std::vector<Neighbor>& list : lists) {
    while (list.size() < length) {
      const auto word = static_cast<TargetIndex>(random.below(words));
      if (std::ranges::count(list, word, &Neighbor::target) == 0) list.push_back({word, 0});
    }
  }
  return lists;
}

/// As docs/background.md has it, with ranks from 1.
double plain_agreement(std::span<const Neighbor> here, std::span<const Neighbor> elsewhere) {
  double sum = 0;
  double best = 0;
  for (int rank = 1; rank <= 30; ++rank) {
    const auto found = std::ranges::find(here, elsewhere[rank - 1].target, &Neighbor::target);
    const auto rank_here = static_cast<double>(found - here.begin() + 1);
    if (found != here.end()) sum += std::log(103 / (rank_here + 2)) / std::sqrt(rank + 3);
    best += std::log(103.0 / (rank + 2)) / std::sqrt(rank + 3);
  }
  return sum / best;
}

TEST(Gate, MeasuresAgreementAndRivalsByTheirDefinitionsOnAnyThreadCount) {
  constexpr TargetIndex kWords = 320;
  Random random(1);
  const GateLists here = random_gate_lists(kWords, 40, random);
  GateLists elsewhere = random_gate_lists(kWords, 35, random);
  elsewhere[0] = here[0];
  std::vector<TargetIndex> known(kWords);
  std::iota(known.begin(), known.end(), 0);
  const std::vector<WordAgreement> found = measure_agreement(known, here, elsewhere, 3);
  EXPECT_NEAR(found[0].agreement, 1, 1e-5);
  for (const auto& [word, first] : {std::pair(0, 0), std::pair(160, 10), std::pair(319, 19)}) {
    const double agreement = plain_agreement(here[word], elsewhere[word]);
    int rivals = 0;
    std::vector<double> around;
    for (int other = first; other <= first + 300; ++other) {
      rivals += other != word && plain_agreement(here[word], elsewhere[other]) >= agreement ? 1 : 0;
      around.push_back(plain_agreement(here[other], elsewhere[other]));
    }
    std::ranges::sort(around);
    EXPECT_NEAR(found[word].agreement, agreement, 1e-5);
    EXPECT_NEAR(found[word].rivals, rivals / 300.0, 1e-5);
    EXPECT_NEAR(found[word].usual, around[150], 1e-5);
  }
}

TEST(Gate, ShutsForACommonWordThatFailsEitherTestAndNeverForAVeryRareOne) {
  EXPECT_EQ(trust_of({.agreement = 0.45F, .rivals = 0, .usual = 0.5F}, 1000), 1);
  EXPECT_EQ(trust_of({.agreement = 0.45F, .rivals = 0.06F, .usual = 0.5F}, 1000), 0);
  EXPECT_EQ(trust_of({.agreement = 0.15F, .rivals = 0, .usual = 0.5F}, 1000), 0);
  EXPECT_EQ(trust_of({.agreement = 0, .rivals = 1, .usual = 0.2F}, 5), 1);
}

TEST(Gate, ASourceNeverRaisesAPairThatItDoesNotFindNear) {
  // The floor is 1 and the reach 4.
  EXPECT_EQ(outside_gain(-3, 0.5F, 1, 4, 0.5F), 3);
  EXPECT_EQ(outside_gain(-3, 0, 1, 4, 0.5F), 0);
  EXPECT_EQ(outside_gain(3, 0, 1, 4, 0.5F), -1);
  // The pair scores 4: 1 above the floor is left of the corpus's 2, and the source gives 2.
  EXPECT_DOUBLE_EQ(outside_share(3, outside_gain(3, 1, 1, 4, 0.5F), 1, 0.5), 2.0 / 3);
  EXPECT_EQ(outside_share(3, -1, 1, 0.5), 0);
}

}  // namespace
}  // namespace pds::test
