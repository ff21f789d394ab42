#include "similarity/pds/pds.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/kernel/word_by_word_model.hpp"
#include "similarity/groups.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/slot_models/registry.hpp"
#include "similarity/stored_rows.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using namespace test;

std::unique_ptr<SlotModel> fit(const Corpus& corpus, const std::string& model, int window) {
  SettingsReader settings({Setting::parse("model=" + model)});
  StageCache nowhere;
  return read_slot_model_type(settings).read(settings, window).fit(corpus, {.cache = nowhere}, {});
}

/// Equations 3 and 4, `block` profiles at a time.
SymmetricScores pds_of(const SlotModel& model, const Corpus& corpus, std::span<const Group> groups,
                       Normalization normalization = {}, int threads = 1,
                       std::size_t block = 1000) {
  std::vector<WordId> words;
  for (const Group& group : groups) words.push_back(group.word);
  SymmetricScores scores(groups.size(), 1);
  for (std::size_t first = 0; first < groups.size(); first += block) {
    const auto some = groups.subspan(first, std::min(block, groups.size() - first));
    multiply_profiles(
        compute_profiles(model, corpus, some, words, normalization, {.threads = threads}), first,
        scores, {.threads = threads});
  }
  return scores;
}

SymmetricScores pds_of(const SlotModel& model, const Corpus& corpus, const TargetSet& targets,
                       Normalization normalization = {}, int threads = 1,
                       std::size_t block = 1000) {
  const ContextSample sample = sample_contexts(corpus, targets.words, 10'000, 1);
  return pds_of(model, corpus, sample.groups(targets.words), normalization, threads, block);
}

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

TEST(ContextSample, DoesNotDependOnThreads) {
  const Corpus corpus = random_corpus(2, {.sentences = 2000});
  std::vector<WordId> words(20);
  std::iota(words.begin(), words.end(), kFirstWord + 1);
  const ContextSample sample = sample_contexts(corpus, words, 200, 1);
  for (const int threads : {2, 5, 12})
    EXPECT_EQ(sample_contexts(corpus, words, 200, 1, threads).positions, sample.positions);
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
  const TargetSet verbs = targets_of(corpus, Pos::kVerb);
  const auto model = fit(corpus, "count-ratio", 1);
  auto scores = all_scores(pds_of(*model, corpus, verbs));
  EXPECT_NEAR(scores[1], std::sqrt(2.0 / 9 * 2.0 / 3), 1e-6);
  EXPECT_NEAR(scores[2], std::sqrt(1.0 / 6 * 1.0 / 2), 1e-6);
  EXPECT_EQ(scores[5], 0);
  EXPECT_EQ(scores[3], scores[1]);

  scores = all_scores(pds_of(*model, corpus, verbs, {.exclude_observed = true}));
  EXPECT_NEAR(scores[1], std::sqrt(2.0 / 3), 1e-6);
  EXPECT_NEAR(scores[2], std::sqrt(1.0 / 3), 1e-6);

  scores = all_scores(pds_of(*model, corpus, verbs, {.temperature = 2}));
  const double b_share = 1 / (1 + std::sqrt(2.0));
  EXPECT_NEAR(scores[1], std::sqrt(2 * b_share / 3 * (1 - b_share)), 1e-6);
}

TEST(Pds, ComparesSensesOfOneWordAndOccurrencesOfSeveralTokens) {
  const Corpus corpus = corpus_from_sentences(
      std::vector<std::string>{"x a y", "x b y", "p a q", "p c q", "x d e y"});
  const auto id = [&](const char* token) { return *corpus.vocabulary().find(token); };
  const std::vector<Position> at = {2, 12, 7, 17};
  const std::vector<Span> of_two_lengths = {{22, 2}, {2, 1}};
  const std::vector<Group> groups = {{id("a"), {&at[0], 1}},
                                     {id("a"), {&at[1], 1}},
                                     {id("b"), {&at[2], 1}},
                                     {id("c"), {&at[3], 1}},
                                     {id("a"), of_two_lengths}};
  auto scores = pds_of(*fit(corpus, "count-ratio", 1), corpus, groups);
  EXPECT_FLOAT_EQ(scores.at(0, 2), 0.5);
  EXPECT_EQ(scores.at(0, 3), 0);
  EXPECT_EQ(scores.at(1, 2), 0);
  EXPECT_FLOAT_EQ(scores.at(1, 3), 0.5);
  EXPECT_FLOAT_EQ(scores.at(4, 2), 0.5);

  scores = pds_of(*fit(corpus, "kneser-ney", 1), corpus, groups);
  EXPECT_GT(scores.at(0, 2), scores.at(1, 2));
  EXPECT_FLOAT_EQ(scores.at(4, 2), scores.at(0, 2));
}

/// Another model's weights, without its fast paths.
class WeightsOnly final : public SlotModel {
 public:
  explicit WeightsOnly(const SlotModel& model) : model_(model) {}
  std::size_t vocabulary_size() const override { return model_.vocabulary_size(); }
  void log10_weights(const Slot& slot, std::span<double> weights) const override {
    model_.log10_weights(slot, weights);
  }
  void write(ContainerWriter& writer) const override { model_.write(writer); }

 private:
  const SlotModel& model_;
};

TEST(SlotModels, SumAsTheDefaultDoesOnAnyThreadsAndInAnyBlocks) {
  for (int seed = 0; seed < 8; ++seed) {
    const Corpus corpus = random_corpus(seed);
    const auto model = fit(corpus, seed < 4 ? "count-ratio" : "kneser-ney", 1 + seed / 2);
    const TargetSet nouns = targets_of(corpus, Pos::kNoun);
    const Normalization how{seed % 2 == 1, 1.0 + 2 * (seed % 3)};
    const SymmetricScores scores = pds_of(*model, corpus, nouns, how);
    EXPECT_EQ(all_scores(scores), all_scores(pds_of(*model, corpus, nouns, how, 3)));
    expect_same_scores(scores, pds_of(WeightsOnly(*model), corpus, nouns, how, 2, 3));
  }
}

TEST(SlotModels, WeighAFewFillersAsTheDefaultDoes) {
  for (int window = 1; window <= 5; ++window) {
    const Corpus corpus = random_corpus(window, {.sentences = 250});
    const auto model = fit(corpus, "kneser-ney", window);
    std::vector<Slot> slots;
    for (Position at = 0; at < corpus.tokens().size(); ++at) {
      if (is_filler(corpus.tokens()[at])) slots.push_back(corpus.slot(at));
    }
    for (const std::vector<WordId>& fillers :
         {std::vector<WordId>{3, 9, kUnknownWord, 20}, {9, kUnknownWord}, {3}}) {
      const auto fast = model->log10_weights_of(slots, fillers, {.threads = 2});
      const auto plain = WeightsOnly(*model).log10_weights_of(slots, fillers, {});
      ASSERT_EQ(fast.size(), plain.size());
      for (std::size_t i = 0; i < fast.size(); ++i) ASSERT_NEAR(fast[i], plain[i], 3e-6) << i;
    }
  }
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
  const TempDir dir;
  ContainerWriter writer(dir / "model", {"slot model", 1}, {});
  writer.add_value("window", std::int32_t{2});
  model.write(writer);
  writer.commit();
  const auto imported = FittedSlotModel::read(Container(dir / "model"), {}).model;
  const TargetSet verbs = targets_of(corpus, Pos::kVerb);
  const auto index_of = [&](std::string_view token) {
    return *verbs.index_of(*corpus.vocabulary().find(token));
  };
  for (const std::string variant : {"paper", "exclude-observed"}) {
    const auto scores = all_scores(pds_of(*imported, corpus, verbs, {variant != "paper"}));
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

TEST(Neighbors, AreThoseOfAPlainSort) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  constexpr float kTies[] = {0.0F, -0.0F, 1, -1, 1e-40F, -kLowest, kLowest, -HUGE_VALF};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::vector<bool> covered(1 + random.below(150));
    for (auto&& is_covered : covered) is_covered = random.below(10) > 0;
    const std::size_t size = covered.size();
    StoredRows scores(covered);
    for (TargetIndex a = 0; a < size; ++a) {
      const double tied = random.uniform();
      const std::size_t kinds = 1 + random.below(std::size(kTies));
      for (float& score : scores.rows(a, a + 1)) {
        score = random.uniform() < tied ? kTies[random.below(kinds)]
                                        : static_cast<float>(10 * random.uniform() - 5);
      }
    }
    const std::size_t top = seed == 0 ? SIZE_MAX : random.below(size / (1 + seed % 4) + 2);
    const auto lists = nearest_neighbors(scores, top, {.threads = 2});
    for (TargetIndex a = 0; a < size; ++a) {
      const std::span<const float> row = scores.rows(a, a + 1);
      std::vector<TargetIndex> expected;
      for (TargetIndex b = 0; b < size; ++b) {
        if (covered[a] && covered[b] && b != a && std::isfinite(row[b])) expected.push_back(b);
      }
      std::ranges::stable_sort(expected, std::greater(), [&](TargetIndex b) { return row[b]; });
      expected.resize(std::min(top, expected.size()));
      std::vector<TargetIndex> found;
      for (const Neighbor& neighbor : lists[a]) found.push_back(neighbor.target);
      ASSERT_EQ(found, expected) << "seed " << seed << ", row " << a;
    }
  }
}

}  // namespace
}  // namespace pds
