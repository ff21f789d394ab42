#include "baselines/ppmi/ppmi.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "baselines/ppmi/feature_counts.hpp"
#include "tests/baselines/scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Feature = std::vector<long>;

std::vector<Feature> features_of(std::span<const WordId> tokens, long position,
                                 const PpmiSettings& settings) {
  std::vector<Feature> features;
  Feature whole;
  for (const long side : {-1, 1}) {
    for (long offset = side; std::abs(offset) <= settings.window; offset += side) {
      const WordId word = tokens[position + offset];
      if (word == kSentenceStart || word == kSentenceEnd) break;
      features.push_back({word, settings.features == FeatureKind::kPositional ? offset : 0});
      whole.insert(whole.end(), {word, offset});
    }
  }
  return settings.features == FeatureKind::kComposite ? std::vector<Feature>{whole} : features;
}

/// The oracle: the definition, on maps.
std::vector<double> plain_cosines(const Corpus& corpus, const TargetSet& targets,
                                  const PpmiSettings& settings) {
  std::map<Feature, int> ids;
  std::map<WordId, std::map<int, double>> table;
  std::map<WordId, double> word_totals;
  std::map<int, double> feature_totals;
  double total = 0;
  for (long position = 0; position < std::ssize(corpus.tokens()); ++position) {
    const WordId word = corpus.tokens()[position];
    if (word == kSentenceStart || word == kSentenceEnd) continue;
    for (const Feature& feature : features_of(corpus.tokens(), position, settings)) {
      const int id = ids.try_emplace(feature, ids.size()).first->second;
      ++table[word][id], ++word_totals[word], ++feature_totals[id], ++total;
    }
  }
  for (auto& [word, row] : table) {
    double squares = 0;
    for (auto& [id, value] : row) {
      value = std::max(0.0, std::log(value * total / (word_totals[word] * feature_totals[id])));
      squares += value * value;
    }
    for (auto& [id, value] : row) value /= squares > 0 ? std::sqrt(squares) : 1;
  }
  std::vector<double> cosines;
  for (const WordId a : targets.words) {
    std::vector<double> dense(ids.size());
    for (const auto& [id, value] : table[a]) dense[id] = value;
    for (const WordId b : targets.words) {
      cosines.push_back(0);
      for (const auto& [id, value] : table[b]) cosines.back() += dense[id] * value;
    }
  }
  return cosines;
}

float cosine_of(const std::vector<std::string>& sentences, const PpmiSettings& settings) {
  const Corpus corpus = corpus_from_sentences(sentences);
  const std::vector targets = {targets_of(corpus.vocabulary(), Pos::kVerb)};
  return all_scores(*ppmi_similarities(corpus, targets, settings, {})[0]).at(1);
}

// W-1 gives this table, of 10 pairs:
//            x  y  a  b | total      PPMI(a) = (log(2*10 / (3*3)), log(1*10 / (3*2)))
//         a  2  1  .  . |   3        PPMI(b) = (log(1*10 / (2*3)), log(1*10 / (2*2)))
//         b  1  1  .  . |   2
//         x  .  .  2  1 |   3
//         y  .  .  1  1 |   2
TEST(Ppmi, MatchesATableWorkedOutOnPaper) {
  const double ax = std::log(20.0 / 9);
  const double ay = std::log(10.0 / 6);
  const double bx = std::log(10.0 / 6);
  const double by = std::log(10.0 / 4);
  EXPECT_NEAR(
      cosine_of({"a/VERB x", "a/VERB x", "a/VERB y", "b/VERB x", "b/VERB y"}, {.window = 1}),
      (ax * bx + ay * by) / std::hypot(ax, ay) / std::hypot(bx, by), 1e-6);
}

TEST(Ppmi, OnlyPositionalAndCompositeFeaturesSeeWordOrder) {
  const std::vector<std::string> mirrored = {"x a/VERB y", "y b/VERB x"};
  EXPECT_NEAR(cosine_of(mirrored, {FeatureKind::kIndependent, 1}), 1, 1e-6);
  EXPECT_EQ(cosine_of(mirrored, {FeatureKind::kPositional, 1}), 0);
  EXPECT_EQ(cosine_of(mirrored, {FeatureKind::kComposite, 1}), 0);
}

TEST(Ppmi, ACompositeFeatureNeedsTheWholeWindowToAgree) {
  const std::vector<std::string> sentences = {"p x a/VERB y", "q x b/VERB y"};
  EXPECT_NEAR(cosine_of(sentences, {FeatureKind::kComposite, 1}), 1, 1e-6);
  EXPECT_EQ(cosine_of(sentences, {FeatureKind::kComposite, 2}), 0);
}

TEST(Ppmi, WordsWithoutFeaturesScoreZero) {
  EXPECT_EQ(cosine_of({"a/VERB", "b/VERB"}, {}), 0);
}

TEST(Ppmi, RefusesAWindowOutOfRange) {
  EXPECT_TRUE(contains(error_of([] { cosine_of({"a/VERB"}, {.window = 0}); }), "from 1 to 100"));
}

class PpmiKinds : public ::testing::TestWithParam<FeatureKind> {};

TEST_P(PpmiKinds, EqualsTheDefinition) {
  for (const int window : {1, 2, 10}) {
    // Enough targets for some features to be rare, and enough features for several tiles.
    const Corpus corpus = random_corpus(window, {.words = 300, .sentences = 300});
    const std::vector targets = {targets_of(corpus.vocabulary(), Pos::kNoun), TargetSet{},
                                 targets_of(corpus.vocabulary(), Pos::kVerb)};
    const PpmiSettings settings{GetParam(), window};
    const auto similarities = ppmi_similarities(corpus, targets, settings, {});
    for (std::size_t set = 0; set < targets.size(); ++set) {
      const auto expected = plain_cosines(corpus, targets[set], settings);
      const auto scores = all_scores(*similarities[set]);
      ASSERT_EQ(scores.size(), expected.size());
      for (std::size_t i = 0; i < scores.size(); ++i) {
        if (i % (targets[set].size() + 1) == 0) continue;
        ASSERT_NEAR(scores[i], expected[i], 1e-6) << "window " << window << ", pair " << i;
      }
    }
  }
}

TEST_P(PpmiKinds, DependsNeitherOnThreadsNorOnTheOtherRows) {
  const Corpus corpus = random_corpus(7, {.words = 300, .sentences = 2000});
  const std::vector targets = {targets_of(corpus.vocabulary(), Pos::kVerb)};
  const auto one = ppmi_similarities(corpus, targets, {GetParam(), 1}, {.threads = 1});
  const auto three = ppmi_similarities(corpus, targets, {GetParam(), 1}, {.threads = 3});
  EXPECT_EQ(all_scores(*one[0]), all_scores(*three[0]));
  EXPECT_EQ(all_scores(*one[0]), scores_row_by_row(*one[0]));
}

INSTANTIATE_TEST_SUITE_P(All, PpmiKinds,
                         ::testing::Values(FeatureKind::kIndependent, FeatureKind::kPositional,
                                           FeatureKind::kComposite));

TEST(CompositeFeatures, HashCollisionsChangeNothing) {
  const Corpus corpus = random_corpus(3);
  const auto features = [&](std::uint64_t hash_mask) {
    std::vector<std::vector<double>> found;
    const auto sink = [&](std::size_t /*part*/, std::uint64_t total, SparseRow counts) {
      found.push_back({static_cast<double>(total)});
      for (const auto [word, count] : counts)
        found.back().insert(found.back().end(), {1.0 * word, count});
    };
    count_composite_features(corpus, std::vector(corpus.vocabulary().size(), true), 2, sink, {},
                             hash_mask);
    std::sort(found.begin(), found.end());
    return found;
  };
  const auto expected = features(~std::uint64_t{0});
  EXPECT_GT(expected.size(), 100);
  EXPECT_EQ(features(0), expected);
}

}  // namespace
}  // namespace pds::test
