#include "methods/feature_scorer.hpp"

#include <numeric>

#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(PackedFeatures, ScoreAsTheVectorsDo) {
  constexpr std::uint32_t kFeatures = 20'000;
  constexpr WordId kWords = 12;
  Random random(1);
  std::vector<std::vector<double>> dense(kWords, std::vector<double>(kFeatures));
  const TempDir dir;
  ContainerWriter writer(dir / "features", kFeaturesFile, {});
  for (WordId word = 0; word < kWords; ++word) {
    // From none to thousands.
    const std::uint32_t size = (1U << word) - 1;
    for (std::uint32_t i = 0; i < size; ++i)
      dense[word][random.below(i % 2 == 0 ? 50 : kFeatures)] = 1.0 + random.below(1000);
    const double length = std::sqrt(
        std::inner_product(dense[word].begin(), dense[word].end(), dense[word].begin(), 0.0));
    std::vector<SparseEntry> sparse;
    for (std::uint32_t feature = 0; feature < kFeatures; ++feature) {
      if (dense[word][feature] > 0)
        sparse.push_back({feature, static_cast<float>(dense[word][feature] /= length)});
    }
    writer.add(std::to_string(word), packed_features(sparse));
  }
  writer.commit();
  const Container file(dir / "features", kFeaturesFile);
  const FeatureScorer scorer(file);
  for (WordId a = 0; a < kWords; ++a) {
    for (WordId b = 0; b < a; ++b) {
      EXPECT_NEAR(scorer.score(a, b),
                  std::inner_product(dense[a].begin(), dense[a].end(), dense[b].begin(), 0.0),
                  1e-5);
    }
  }
}

}  // namespace
}  // namespace pds::test
