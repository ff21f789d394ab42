#include <algorithm>
#include <cmath>
#include <numeric>

#include "methods/registry.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using Matrix = std::vector<std::vector<double>>;

ConfiguredMethod configure(const std::string& type, const std::vector<std::string>& assignments) {
  std::vector<Setting> settings;
  settings.reserve(assignments.size());
  for (const auto& assignment : assignments) settings.push_back(Setting::parse(assignment));
  return make_method(type, SettingsReader(settings));
}

class Blending : public ::testing::Test {
 protected:
  Blending() {
    for (WordId word = kFirstWord; word < corpus_.vocabulary().size(); ++word) {
      if (corpus_.vocabulary().pos(word) == Pos::kVerb) verbs_.words.push_back(word);
    }
  }

  Matrix scores(const std::string& type, const std::vector<std::string>& assignments) {
    const auto similarities =
        configure(type, assignments).method->compute({corpus_, {&verbs_, 1}, {}, cache_});
    Matrix matrix;
    std::vector<float> row(verbs_.size());
    for (TargetIndex a = 0; a < verbs_.size(); ++a) {
      similarities[0]->score_rows({&a, 1}, row);
      matrix.emplace_back(row.begin(), row.end());
    }
    return matrix;
  }

  const Corpus corpus_ = test::random_corpus(3, {.words = 60, .sentences = 500});
  TargetSet verbs_{Pos::kVerb, {}};
  StageCache cache_;
};

Matrix logarithm(Matrix s) {
  for (auto& row : s) {
    for (double& score : row) score = std::log(score);
  }
  return s;
}

Matrix csls(Matrix s, std::size_t nearest) {
  std::vector<double> r;
  for (std::size_t a = 0; a < s.size(); ++a) {
    std::vector<double> others = s[a];
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(a));
    std::ranges::sort(others, std::greater());
    others.resize(std::min(nearest, others.size()));
    r.push_back(std::reduce(others.begin(), others.end()) / static_cast<double>(others.size()));
  }
  for (std::size_t a = 0; a < s.size(); ++a) {
    for (std::size_t b = 0; b < s.size(); ++b) s[a][b] -= (r[a] + r[b]) / 2;
  }
  return s;
}

Matrix plus_shared_neighbors(Matrix s, std::size_t nearest, double weight) {
  Matrix profiles = s;
  for (std::size_t a = 0; a < s.size(); ++a) {
    std::vector<double>& profile = profiles[a];
    for (double& score : profile) score = std::exp(score);
    profile[a] = 0;
    std::vector<double> sorted = profile;
    std::ranges::sort(sorted, std::greater());
    std::ranges::replace_if(
        profile, [&](double x) { return x < sorted[nearest - 1]; }, 0);
  }
  const auto dot = [&](std::size_t a, std::size_t b) {
    return std::inner_product(profiles[a].begin(), profiles[a].end(), profiles[b].begin(), 0.0);
  };
  for (std::size_t a = 0; a < s.size(); ++a) {
    for (std::size_t b = 0; b < s.size(); ++b) {
      s[a][b] += weight * dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
    }
  }
  return s;
}

void expect_near(const Matrix& actual, const Matrix& expected) {
  for (std::size_t a = 0; a < actual.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) EXPECT_NEAR(actual[a][b], expected[a][b], 1e-5);
  }
}

TEST_F(Blending, HubnessIsCslsOfCosinesAndOfTheLogarithmOfPds) {
  expect_near(scores("ifv", {"hubness=3"}), csls(scores("ifv", {}), 3));
  expect_near(scores("ifv", {"hubness=1000"}), csls(scores("ifv", {}), 1000));
  expect_near(scores("pds", {"hubness=3"}), csls(logarithm(scores("pds", {})), 3));
}

TEST_F(Blending, SharedNeighborsAddTheCosineOfTwoProfiles) {
  expect_near(scores("pds-plus", {"shared.neighbors=5", "shared.weight=2"}),
              plus_shared_neighbors(scores("pds-plus", {"shared.weight=0"}), 5, 2));
}

TEST_F(Blending, ScoresOfZeroStayFinite) {
  const Matrix plain = scores("pds", {"model=count-ratio"});
  ASSERT_GT(std::ranges::count(plain.back(), 0.0), 0);
  for (const auto& row : scores("pds", {"model=count-ratio", "hubness=10"})) {
    for (const double score : row) EXPECT_TRUE(std::isfinite(score));
  }
}

TEST_F(Blending, PdsPlusIsItsPartsAndComputesNoneOfThemAgain) {
  const test::TempDir folder;
  cache_ = StageCache(folder.path(), silent_observer());
  const std::vector<std::string> pds = {"window=2", "exclude_observed=true", "lm.discount=modified",
                                        "lm.prune=none", "contexts=100"};
  Matrix sum = logarithm(scores("pds", pds));
  const Matrix cbow =
      scores("cbow", {"window=3", "dimensions=8", "passes=2", "negatives=5", "reproducible=true"});
  for (std::size_t a = 0; a < sum.size(); ++a) {
    for (std::size_t b = 0; b < sum.size(); ++b) sum[a][b] += 2.5 * cbow[a][b];
  }

  std::vector<std::string> plus = {"cbow.weight=2.5",  "cbow.window=3",    "cbow.dimensions=8",
                                   "cbow.passes=2",    "ifv.weight=0",     "shared.weight=0",
                                   "hubness=4",        "hubness.weight=1", "temperature=1",
                                   "spelling.weight=0"};
  plus.insert(plus.end(), pds.begin(), pds.end());
  expect_near(scores("pds-plus", plus), csls(sum, 4));
  plus.emplace_back("hubness=0");
  expect_near(scores("pds-plus", plus), sum);
  plus.emplace_back("cbow.weight=0");
  expect_near(scores("pds-plus", plus), logarithm(scores("pds", pds)));
  for (const auto& usage : cache_.usage()) EXPECT_EQ(usage.entries, 1) << usage.stage;
}

TEST_F(Blending, AMilderHubnessStepLiesBetweenTheWholeOneAndAConstant) {
  const Matrix plain = scores("ifv", {});
  const Matrix whole = scores("ifv", {"hubness=3"});
  Matrix between = scores("ifv", {"hubness=3", "hubness.weight=0"});
  const double shift = between[1][0] - plain[1][0];
  for (std::size_t a = 0; a < plain.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      between[a][b] = 0.75 * (plain[a][b] + shift) + 0.25 * whole[a][b];
  }
  expect_near(scores("ifv", {"hubness=3", "hubness.weight=0.25"}), between);
}

TEST(Spelling, IsTheCosineOfWeightedRunsOfLetters) {
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{"ab abc x y"});
  const TargetSet words{Pos::kNone, {3, 4, 5, 6}};
  StageCache cache;
  const TargetIndex first = 0;
  std::vector<float> row(4);
  configure("spelling", {})
      .method->compute({corpus, {&words, 1}, {}, cache})[0]
      ->score_rows({&first, 1}, row);
  // They share "<ab", at half the weight of their two and five other runs.
  EXPECT_NEAR(row[1], 1 / std::sqrt((1 + 2 * 4) * (1 + 5 * 4)), 1e-6);
  EXPECT_EQ(row[2], 0);
}

TEST(Coordination, JoinsWordsThatAreListedTogetherOrWithTheSameOthers) {
  const Corpus corpus = corpus_from_sentences(
      std::vector<std::string>{"a/NOUN ,/PUNCT and/CCONJ the/DET b/NOUN", "c/NOUN or/CCONJ b/NOUN",
                               "a/NOUN of/ADP d/NOUN ,/PUNCT", "a/NOUN and/CCONJ d/NOUN e/NOUN"});
  TargetSet nouns{Pos::kNoun, {}};
  for (const char* noun : {"a/NOUN", "b/NOUN", "d/NOUN", "c/NOUN"})
    nouns.words.push_back(*corpus.vocabulary().find(noun));
  StageCache cache;
  const TargetIndex first = 0;
  std::vector<float> row(4);
  configure("coordination", {})
      .method->compute({corpus, {&nouns, 1}, {}, cache})[0]
      ->score_rows({&first, 1}, row);
  EXPECT_GT(row[1], row[3]);
  EXPECT_GT(row[3], 0);
  EXPECT_EQ(row[2], 0);
}

TEST(PdsPlus, FollowsTheSizeOfTheCorpusAndStaysReproducible) {
  const auto terms = [](std::uint64_t tokens, const char* assignment = "seed=1") {
    const auto blend =
        make_method("pds-plus", SettingsReader({Setting::parse(assignment)}), tokens).method;
    EXPECT_TRUE(blend->reproducible({.threads = 2}));
    std::map<std::string, float> weights;
    for (const Blend::Term& term : blend->terms()) weights[term.name] = term.weighting.weight;
    return weights;
  };
  EXPECT_TRUE(terms(1'000'000).contains("cbow"));
  EXPECT_FALSE(terms(100'000'000).contains("cbow"));
  EXPECT_GT(terms(1'000'000).at("pds"), terms(10'000'000).at("pds"));
  EXPECT_EQ(terms(1'000'000, "ifv.weight=3").at("ifv"), 3);
  EXPECT_FALSE(configure("pds-plus", {"cbow.weight=1", "cbow.reproducible=false"})
                   .method->reproducible({.threads = 2}));
}

}  // namespace
}  // namespace pds
