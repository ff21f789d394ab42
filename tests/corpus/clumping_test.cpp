// The intervals and tests of counting, by simulation of words that come in clumps.

#include "corpus/counting/clumping.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

/// In each document a word has its own rate: 0 in most, and exponential in the others.
struct ClumpedWord {
  double rate;
  double share_of_documents;

  UsesInPart draw(Random& random, int documents) const {
    UsesInPart sums;
    for (int i = 0; i < documents; ++i) {
      const std::uint64_t tokens = 500 + random.below(3000);
      double left = random.uniform() >= share_of_documents
                        ? 0
                        : -std::log1p(-random.uniform()) * rate / share_of_documents *
                              static_cast<double>(tokens);
      std::uint32_t uses = 0;
      while ((left += std::log1p(-random.uniform())) > 0) ++uses;
      sums.add(uses, tokens);
    }
    return sums;
  }
};

/// As if each token were a document.
UsesInPart without_documents(const UsesInPart& sums) {
  const std::uint32_t uses = sums.word.uses;
  const std::uint64_t tokens = sums.part.tokens;
  return {{uses, uses, uses, uses}, {tokens, tokens, tokens}};
}

TEST(RateIntervals, CoverTheRateOfAClumpedWordWherePoissonsDoNot) {
  struct Design {
    int parts;
    int documents;
  };
  Random random(1);
  for (const ClumpedWord word : {ClumpedWord{0.003, 1}, ClumpedWord{0.002, 0.3}}) {
    for (const auto [parts, documents] : {Design{40, 1}, {10, 5}, {4, 30}, {1, 60}}) {
      constexpr int kIntervals = 400;
      int covered = 0;
      int covered_by_poisson = 0;
      for (int done = 0; done < kIntervals; done += parts) {
        std::vector<UsesInPart> drawn(parts);
        for (UsesInPart& part : drawn) part = word.draw(random, documents);
        const auto covers = [&](RateInterval one) {
          return one.low <= word.rate && word.rate <= one.high;
        };
        covered += std::ranges::count_if(rate_intervals(drawn), covers);
        std::ranges::transform(drawn, drawn.begin(), without_documents);
        covered_by_poisson += std::ranges::count_if(rate_intervals(drawn), covers);
      }
      SCOPED_TRACE(::testing::Message() << parts << " parts of " << documents);
      EXPECT_GE(covered, 0.92 * kIntervals);
      EXPECT_LE(covered_by_poisson, 0.8 * kIntervals);
      // Nor are they just very wide.
      if (documents >= 30) {
        EXPECT_LE(covered, 0.99 * kIntervals);
      }
    }
  }
}

TEST(RateIntervals, AreGarwoodsWithoutClumps) {
  const std::vector<UsesInPart> parts = {without_documents({{.uses = 10}, {.tokens = 1'000'000}}),
                                         without_documents({{.uses = 0}, {.tokens = 1'000'000}})};
  const std::vector<RateInterval> found = rate_intervals(parts);
  EXPECT_NEAR(found[0].low, 4.795e-6, 1e-9);
  EXPECT_NEAR(found[0].high, 18.390e-6, 1e-9);
  EXPECT_EQ(found[1].low, 0);
  EXPECT_NEAR(found[1].high, 3.689e-6, 1e-9);
}

TEST(RateContrasts, SeldomFindADifferenceThatIsNotThereAndFindOneThatIs) {
  constexpr int kTrials = 400;
  const ClumpedWord word{0.002, 0.3};
  Random random(2);
  for (const int documents_in_a : {3, 40}) {
    int false_alarms = 0;
    int false_alarms_by_tokens = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const UsesInPart a = word.draw(random, documents_in_a);
      const UsesInPart b = word.draw(random, 40);
      false_alarms += contrast_rates(a, b).p < 0.05;
      false_alarms_by_tokens += contrast_rates(without_documents(a), without_documents(b)).p < 0.05;
    }
    EXPECT_LE(false_alarms, 0.05 * kTrials);
    EXPECT_GE(false_alarms_by_tokens, 0.3 * kTrials);
  }
  const UsesInPart a = ClumpedWord{0.016, 0.8}.draw(random, 60);
  const UsesInPart b = word.draw(random, 60);
  const RateContrast found = contrast_rates(a, b);
  EXPECT_NEAR(found.log_ratio, std::log2(a.rate() / b.rate()), 1e-9);
  EXPECT_LT(found.p, 0.001);
  EXPECT_GT(found.sure_log_ratio, 0);
  EXPECT_LT(found.sure_log_ratio, 3);
  EXPECT_NEAR(contrast_rates(b, a).sure_log_ratio, -found.sure_log_ratio, 1e-9);
}

}  // namespace
}  // namespace pds
