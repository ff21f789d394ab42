#include "similarity/pds/pds.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/kernel/template_model.hpp"
#include "lm/kernel/word_by_word_model.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/pds/pds_evidence.hpp"
#include "similarity/slot_models/count_ratio_model.hpp"
#include "similarity/symmetric_scores.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using namespace test;

constexpr std::uint64_t kPlentyOfBytes = 1 << 30;

TargetSet targets_of(const Corpus& corpus, Pos pos) {
  TargetSet targets{pos, {}};
  for (WordId word = kFirstWord; word < corpus.vocabulary().size(); ++word) {
    if (corpus.vocabulary().pos(word) == pos) targets.words.push_back(word);
  }
  return targets;
}

std::vector<float> all_scores(const Similarity& similarity) {
  std::vector<TargetIndex> rows(similarity.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<float> scores(rows.size() * rows.size());
  similarity.score_rows(rows, scores);
  return scores;
}

void expect_same_scores(const Similarity& actual, const Similarity& expected) {
  const auto left = all_scores(actual);
  const auto right = all_scores(expected);
  ASSERT_EQ(left.size(), right.size());
  for (std::size_t i = 0; i < left.size(); ++i) ASSERT_NEAR(left[i], right[i], 1e-5 * right[i]);
}

TEST(ContextSample, TakesAllOfARareWordAndDoesNotDependOnOthers) {
  const Corpus corpus = random_corpus(1);
  const std::vector<WordId> words{3, 4, 25};
  const ContextSample sample = sample_contexts(corpus, words, 60, 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    EXPECT_EQ(sample.of(i).size(), std::min<std::size_t>(60, corpus.vocabulary().count(words[i])));
    EXPECT_EQ(std::ranges::adjacent_find(sample.of(i), std::greater_equal()), sample.of(i).end());
    for (const Position position : sample.of(i)) EXPECT_EQ(corpus.tokens()[position], words[i]);
  }
  const std::vector<WordId> alone{4};
  EXPECT_TRUE(std::ranges::equal(sample_contexts(corpus, alone, 60, 1).of(0), sample.of(1)));
  EXPECT_FALSE(std::ranges::equal(sample_contexts(corpus, alone, 60, 2).of(0), sample.of(1)));
}

TEST(ContextSample, IsUniform) {
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{"a a a a a a a a a a"});
  std::map<Position, int> taken;
  for (int seed = 0; seed < 4000; ++seed) {
    const ContextSample sample = sample_contexts(corpus, std::vector{kFirstWord}, 3, seed);
    for (const Position position : sample.positions) ++taken[position];
  }
  ASSERT_EQ(taken.size(), 10);
  for (const auto& [position, count] : taken) EXPECT_NEAR(count, 1200, 120) << position;
}

TEST(Pds, GivesTheCountRatioWorkedOutOnPaper) {
  // "x _ y" holds a twice and b once; "<s> _ z" holds a once and c once.
  const Corpus corpus = corpus_from_sentences(
      std::vector<std::string>{"x a/VERB y", "x a/VERB y", "x b/VERB y", "a/VERB z", "c/VERB z"});
  const std::vector targets{targets_of(corpus, Pos::kVerb)};
  PdsSettings settings{.window = 1, .model = SlotModelKind::kCountRatio};
  auto scores = all_scores(*pds_similarities(corpus, targets, settings, {})[0]);
  EXPECT_NEAR(scores[1], std::sqrt(2.0 / 9 * 2.0 / 3), 1e-6);
  EXPECT_NEAR(scores[2], std::sqrt(1.0 / 6 * 1.0 / 2), 1e-6);
  EXPECT_EQ(scores[5], 0);
  EXPECT_EQ(scores[3], scores[1]);

  settings.exclude_observed = true;
  scores = all_scores(*pds_similarities(corpus, targets, settings, {})[0]);
  EXPECT_NEAR(scores[1], std::sqrt(2.0 / 3), 1e-6);
  EXPECT_NEAR(scores[2], std::sqrt(1.0 / 3), 1e-6);
}

/// Another model's weights with the default sums.
class WeightsOnly final : public SlotModel {
 public:
  explicit WeightsOnly(const SlotModel& model) : model_(model) {}
  std::size_t vocabulary_size() const override { return model_.vocabulary_size(); }
  void log10_weights(const SlotContext& context, std::span<double> weights) const override {
    model_.log10_weights(context, weights);
  }

 private:
  const SlotModel& model_;
};

TEST(Pds, SumsCountRatiosAsTheDefaultDoes) {
  for (int seed = 0; seed < 4; ++seed) {
    const Corpus corpus = random_corpus(seed);
    const PdsSettings settings{.window = 1 + seed / 2, .exclude_observed = seed % 2 == 1};
    const CountRatioModel model(corpus, settings.window, {});
    const TargetSet nouns = targets_of(corpus, Pos::kNoun);
    expect_same_scores(
        *pds_similarity(model, corpus, nouns, settings, kPlentyOfBytes, {}),
        *pds_similarity(WeightsOnly(model), corpus, nouns, settings, kPlentyOfBytes, {}));
  }
}

TEST(Pds, EqualsWordByWordOnAnyThreads) {
  const Corpus corpus = random_corpus(2, {.words = 45, .sentences = 400});
  const std::vector targets{targets_of(corpus, Pos::kVerb), targets_of(corpus, Pos::kNoun)};
  const PdsSettings settings{.contexts = 50};
  const LanguageModel model = estimate_kneser_ney(corpus, {});
  const auto on_one = pds_similarities(corpus, targets, settings, {.threads = 1});
  const auto on_three = pds_similarities(corpus, targets, settings, {.threads = 3});
  for (std::size_t i = 0; i < targets.size(); ++i) {
    EXPECT_EQ(all_scores(*on_one[i]), all_scores(*on_three[i]));
    expect_same_scores(*on_one[i], *pds_similarity(WordByWordModel(model), corpus, targets[i],
                                                   settings, kPlentyOfBytes, {}));
  }
}

TEST(Pds, EvidenceGivesTheScoreAgain) {
  const Corpus corpus = random_corpus(3);
  const std::vector targets{targets_of(corpus, Pos::kVerb)};
  for (const bool exclude_observed : {false, true}) {
    const PdsSettings settings{.window = 3, .contexts = 40, .exclude_observed = exclude_observed};
    PdsEvidence evidence;
    const auto scores = all_scores(*pds_similarities(corpus, targets, settings, {}, &evidence)[0]);
    const auto probability = [&](std::size_t b, std::size_t given) {
      const auto& [sample, log10_observed] = evidence.contexts[0];
      const auto terms = filler_probabilities(
          *evidence.model, corpus.tokens(), settings.window, sample.of(given),
          std::span(log10_observed).subspan(sample.starts[given]), targets[0].words[b]);
      return std::accumulate(terms.begin(), terms.end(), 0.0) / static_cast<double>(terms.size());
    };
    EXPECT_NEAR(std::sqrt(probability(4, 0) * probability(0, 4)), scores[4], 1e-5 * scores[4]);
  }
}

TEST(Pds, RefusesTooLittleMemoryWithTheAmount) {
  const Corpus corpus = random_corpus(4);
  const std::vector targets{targets_of(corpus, Pos::kVerb)};
  EXPECT_TRUE(contains(error_of([&] { pds_similarities(corpus, targets, {}, {.memory = 1000}); }),
                       "needs about"));
}

/// The reference text, numbered as the imported model numbers its words.
Corpus reference_corpus(const Vocabulary& words) {
  Vocabulary counted;
  for (WordId word = kFirstWord; word < words.size(); ++word) counted.add(words.token(word));
  BigVector<WordId> tokens;
  std::ifstream file(shared_path("reference/tiny.tokens"));
  for (std::string line; std::getline(file, line);) {
    line = "<s> " + line + " </s>";
    for (const std::string_view token : split_words(line)) tokens.push_back(counted.add(token, 1));
  }
  return {std::move(counted), std::move(tokens)};
}

TEST(Pds, GivesTheReferenceScores) {
  SKIP_WITHOUT_SHARED();
  const LanguageModel model = read_arpa(shared_path("reference/tiny.3.arpa"));
  const Corpus corpus = reference_corpus(model.vocabulary());
  const TemplateModel kernel(model, SlotIndex(model, SlotIndex::kForSums, {}));
  const TargetSet verbs = targets_of(corpus, Pos::kVerb);
  const auto index_of = [&](std::string_view token) {
    return *verbs.index_of(*corpus.vocabulary().find(token));
  };
  for (const std::string variant : {"paper", "exclude-observed"}) {
    const PdsSettings settings{.window = 2, .exclude_observed = variant != "paper"};
    const auto scores =
        all_scores(*pds_similarity(kernel, corpus, verbs, settings, kPlentyOfBytes, {}));
    std::ifstream file(shared_path("reference/tiny.pds-w2." + variant + ".tsv"));
    std::string line;
    std::getline(file, line);
    int rows = 0;
    for (; std::getline(file, line); ++rows) {
      const auto cells = split(line, '\t');
      const double expected = *parse_number<double>(cells[3]);
      EXPECT_NEAR(scores[index_of(cells[0]) * verbs.size() + index_of(cells[1])], expected,
                  1e-4 * expected)
          << line;
    }
    EXPECT_GE(rows, 240);
  }
}

TEST(Neighbors, ComeBestFirstWithTiesByIdAndWithoutTheWord) {
  SymmetricScores scores(5, 0.25F);
  scores.at(2, 2) = 9;
  scores.at(4, 2) = 0.5F;
  scores.at(2, 0) = 0.125F;
  const auto lists = nearest_neighbors(scores, std::vector<TargetIndex>{2}, 3, {});
  std::vector<TargetIndex> order;
  for (const Neighbor& neighbor : lists[0]) order.push_back(neighbor.target);
  EXPECT_EQ(order, (std::vector<TargetIndex>{4, 1, 3}));
  EXPECT_EQ(lists[0][0].score, 0.5F);
}

}  // namespace
}  // namespace pds
