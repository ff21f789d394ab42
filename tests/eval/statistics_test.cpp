#include "eval/statistics.hpp"

#include <cmath>

#include "base/random.hpp"
#include "eval/correlation.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using Values = std::vector<double>;

Ranks ranks(const Values& values) {
  return rank_values(std::vector<std::optional<double>>(values.begin(), values.end()));
}

/// Pearson's correlation of average ranks, by the definition.
double plain_spearman(const Values& a, const Values& b) {
  const auto centred_rank = [](const Values& values, std::size_t i) {
    double rank = 0;
    for (const double other : values) rank += (other < values[i]) - (other > values[i]);
    return rank;
  };
  double ab = 0;
  double aa = 0;
  double bb = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    ab += centred_rank(a, i) * centred_rank(b, i);
    aa += centred_rank(a, i) * centred_rank(a, i);
    bb += centred_rank(b, i) * centred_rank(b, i);
  }
  return ab / std::sqrt(aa * bb);
}

Values noisy(const Values& values, double noise, Random& random) {
  Values result;
  for (const double value : values) result.push_back(std::round(value + noise * random.uniform()));
  return result;
}

TEST(Spearman, EqualsTheDefinitionWithTies) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Values gold = noisy(Values(10 + 3 * seed), 6, random);
    const Values scores = noisy(gold, 10, random);
    EXPECT_NEAR(*spearman(ranks(gold), ranks(scores)), plain_spearman(gold, scores), 1e-12);
  }
}

TEST(Spearman, LeavesOutWhatIsNotCovered) {
  EXPECT_DOUBLE_EQ(*spearman({1, 2, 3, 4}, {3, 0, 2, 1}), -1);
}

TEST(Spearman, SaysWhyItIsUndefined) {
  EXPECT_FALSE(spearman({1, 2, 3}, {1, 1, 1}));
  EXPECT_EQ(why_undefined({1, 2, 3}, {1, 1, 1}), "the method scores all covered pairs alike");
  EXPECT_FALSE(spearman({1, 1, 2}, {1, 2, 0}));
  EXPECT_EQ(why_undefined({1, 1, 2}, {1, 2, 0}), "all covered pairs have the same gold score");
  EXPECT_FALSE(spearman({1, 2}, {0, 0}));
  EXPECT_EQ(why_undefined({1, 2}, {0, 1}), "fewer than two pairs are covered");
}

TEST(Spearman, TheBootstrapTellsABetterMethodFromAnEqualOne) {
  Random random(1);
  const Values gold = noisy(Values(120), 100, random);
  const std::vector<Ranks> good = {ranks(noisy(gold, 30, random))};
  const std::vector<Ranks> poor = {ranks(noisy(gold, 300, random))};

  const Difference better = *spearman_difference(ranks(gold), good, poor);
  EXPECT_DOUBLE_EQ(better.value, *spearman(ranks(gold), good[0]) - *spearman(ranks(gold), poor[0]));
  EXPECT_GT(better.interval.low, 0);
  EXPECT_DOUBLE_EQ(better.p, 2.0 / kResamples);
  EXPECT_EQ(spearman_difference(ranks(gold), good, good)->p, 1);

  // Near a correlation of 0.3, the standard error is about 0.9 / sqrt(n).
  const Interval interval = *spearman_interval(ranks(gold), poor);
  EXPECT_NEAR(interval.high - interval.low, 2 * 1.96 * 0.9 / std::sqrt(120), 0.05);
}

TEST(PairedTTest, GivesStudentsResultOnHisSleepData) {
  const Values first = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
  const Values second = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
  const Difference difference = *paired_t_test(second, first);
  EXPECT_NEAR(difference.value, 1.58, 1e-12);
  EXPECT_NEAR(difference.p, 0.002833, 1e-6);
  EXPECT_EQ(paired_t_test(first, first)->p, 1);
  EXPECT_FALSE(paired_t_test(Values{1}, Values{2}));
}

TEST(Bootstrap, TheIntervalOfAMeanIsNearTheNormalOne) {
  Values coin(400);
  for (std::size_t i = 0; i < coin.size(); i += 2) coin[i] = 1;
  const Interval interval = *mean_interval(coin);
  EXPECT_NEAR(interval.low, 0.5 - 1.96 * 0.025, 0.005);
  EXPECT_NEAR(interval.high, 0.5 + 1.96 * 0.025, 0.005);
}

TEST(Holm, StepsDownAndKeepsTheOrder) {
  const Values adjusted = holm_adjusted(Values{0.04, 0.01, 0.03, 0.6, 0.7});
  const Values expected = {0.12, 0.05, 0.12, 1, 1};
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(adjusted[i], expected[i], 1e-12);
}

TEST(Calibration, ErrorsCancelWithinABinButNotAcrossBins) {
  // The bins from 0.2, 0.3 and 0.9 are off by |0.48 - 1|, |0.35 - 0| and |1.95 - 1|.
  const std::vector<Forecast> forecasts = {
      {0.22, true}, {0.26, false}, {0.35, false}, {0.95, false}, {1, true}};
  EXPECT_NEAR(calibration_error(forecasts), (0.52 + 0.35 + 0.95) / 5, 1e-12);
}

}  // namespace
}  // namespace pds
