#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/kernel/chosen_fillers.hpp"
#include "lm/kernel/context_sums.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "lm/kernel/slot_first_trie.hpp"
#include "lm/kernel/slot_query.hpp"
#include "lm/kernel/template_model.hpp"
#include "lm/kernel/word_by_word_model.hpp"
#include "lm/ngram/trie_searches.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using namespace test;

/// The kernel's weights are floats, and a probability is a product of up to a hundred of them.
constexpr double kSlotTolerance = 1e-5;

::testing::AssertionResult agree(std::span<const double> actual, std::span<const double> expected,
                                 double tolerance = kSlotTolerance) {
  if (actual.size() != expected.size()) return ::testing::AssertionFailure() << "sizes differ";
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!(std::abs(actual[i] - expected[i]) <= tolerance * expected[i] + 1e-290)) {
      return ::testing::AssertionFailure() << i << ": " << actual[i] << " for " << expected[i];
    }
  }
  return ::testing::AssertionSuccess();
}

TemplateModel templates_of(const LanguageModel& model, int extended = SlotIndex::kForSums) {
  return {model, SlotIndex(model, extended, {.threads = 2})};
}

std::vector<double> filled(const TemplateModel& model, const SlotContext& context) {
  std::vector<double> probabilities(model.vocabulary_size());
  model.fill(context, probabilities);
  return probabilities;
}

std::vector<double> filled_word_by_word(const LanguageModel& model, const SlotContext& context) {
  std::vector<double> probabilities(model.vocabulary().size());
  weigh_word_by_word(model, context, probabilities);
  normalize_log10(probabilities);
  return probabilities;
}

LanguageModel random_model(const Corpus& corpus, int order, Random& random) {
  const char* discounts[] = {"single", "modified", "0.75"};
  const char* prunes[] = {"none", "berkeley", "0,0,1", "0,1,2"};
  const char* prune = order < 3 ? "none" : prunes[random.below(4)];
  return estimate_kneser_ney(
      corpus, {order, DiscountRule::parse(discounts[random.below(3)]), PruneRule::parse(prune)});
}

/// The two sides of a random token, each of a random length; nothing if that token is no filler.
/// With `alter`, a word on the right is replaced.
std::optional<std::pair<std::span<const WordId>, std::vector<WordId>>> random_context(
    const Corpus& corpus, bool alter, Random& random) {
  const auto at = static_cast<Position>(random.below(corpus.tokens().size()));
  if (!is_filler(corpus.tokens()[at])) return std::nullopt;
  const auto left = context_at(corpus.tokens(), at, static_cast<int>(random.below(12))).left;
  const auto seen = context_at(corpus.tokens(), at, static_cast<int>(random.below(12))).right;
  std::vector<WordId> right(seen.begin(), seen.end());
  if (alter && !right.empty()) right[random.below(right.size())] = random.below(20);
  return std::pair(left, std::move(right));
}

/// A request with about 30 random words as groups, and half of the fillers as columns.
struct SumCase {
  SumCase(std::span<const WordId> tokens, std::size_t words, std::size_t most, Random& random)
      : text(tokens), positions(words) {
    for (Position at = 0; at < tokens.size(); ++at) {
      if (positions[tokens[at]].size() < most) positions[tokens[at]].push_back(at);
    }
    for (WordId word = 0; word < words; ++word) {
      if (!is_filler(word)) continue;
      if (random.below(words) < 30) groups.push_back({word, positions[word]});
      if (random.below(2) == 0) columns.push_back(word);
    }
    request = {groups, columns};
  }

  struct Row {
    std::vector<double> sums;
    std::vector<float> log10_observed;
    bool operator==(const Row&) const = default;
  };
  static GroupSink into(std::vector<Row>& rows) {
    return [&](const GroupSums& row) {
      rows[row.group] = {{row.sums.begin(), row.sums.end()},
                         {row.log10_observed.begin(), row.log10_observed.end()}};
    };
  }
  std::vector<Row> run(const TemplateModel& model, int threads) const {
    std::vector<Row> rows(request.groups.size());
    sum_context_distributions(model, text, window, request, working_bytes, {.threads = threads},
                              into(rows));
    return rows;
  }
  std::vector<Row> run_word_by_word(const LanguageModel& model, int threads) const {
    std::vector<Row> rows(request.groups.size());
    const auto weigh = [&](Position start, std::uint32_t length, std::span<double> weights) {
      weigh_word_by_word(model, context_at(text, start, window, length), weights);
    };
    sum_one_by_one(request, model.vocabulary().size(), weigh, {.threads = threads}, into(rows));
    return rows;
  }
  void expect_agreement(const TemplateModel& model, double tolerance = kSlotTolerance) const {
    const auto actual = run(model, 2);
    const auto expected = run_word_by_word(model.language_model(), 2);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_TRUE(agree(actual[i].sums, expected[i].sums, tolerance)) << "group " << i;
      ASSERT_EQ(actual[i].log10_observed.size(), request.groups[i].positions.size());
      for (std::size_t c = 0; c < expected[i].log10_observed.size(); ++c) {
        ASSERT_NEAR(actual[i].log10_observed[c], expected[i].log10_observed[c], tolerance);
      }
    }
  }

  std::span<const WordId> text;
  int window = 2;
  std::uint64_t working_bytes = 1 << 30;
  std::vector<std::vector<Position>> positions;
  std::vector<Group> groups;
  std::vector<WordId> columns;
  SumRequest request{};
};

TEST(SlotContext, StaysInsideTheSentence) {
  const std::vector<WordId> tokens{1, 5, 2, 1, 6, 7, 8, 9, 2, 1, 5, 2};
  const SlotContext context = context_at(tokens, 5, 3);
  EXPECT_TRUE(std::ranges::equal(context.left, std::vector<WordId>{1, 6}));
  EXPECT_TRUE(std::ranges::equal(context.right, std::vector<WordId>{8, 9, 2}));
  EXPECT_EQ(context_at(tokens, 5, 1).left.size(), 1);
  EXPECT_EQ(context_at(tokens, 10, 9).right.size(), 1);
}

TEST(WordByWordModel, IsEquationFive) {
  const Corpus corpus = random_corpus(1);
  const LanguageModel model = estimate_kneser_ney(corpus, {.order = 3});
  std::vector<WordId> window{kSentenceStart, 4, 3, 5, 0, 3, 4, 6};
  std::vector<double> expected(corpus.vocabulary().size());
  for (WordId word = 0; word < expected.size(); ++word) {
    window[4] = word;
    expected[word] = is_filler(word) ? 1 : 0;
    for (std::size_t i = 1; i < window.size(); ++i) {
      expected[word] *= std::pow(10.0, model.log10_probability({window.data(), i}, window[i]));
    }
  }
  const double total = std::accumulate(expected.begin(), expected.end(), 0.0);
  for (double& probability : expected) probability /= total;
  const SlotContext context{std::span(window).first(4), std::span(window).last(3)};
  EXPECT_TRUE(agree(filled_word_by_word(model, context), expected, 1e-12));
}

TEST(TemplateModel, FillsAsWordByWord) {
  for (int order = 1; order <= 11; ++order) {
    Random random(order);
    const Corpus corpus = random_corpus(order, {.words = 40, .longest_sentence = 25});
    const LanguageModel model = random_model(corpus, order, random);
    const TemplateModel kernels[] = {templates_of(model), templates_of(model, 3)};
    for (int trial = 0; trial < 60; ++trial) {
      const auto drawn = random_context(corpus, trial % 3 == 0, random);
      if (!drawn) continue;
      const auto& [left, right] = *drawn;
      const auto expected = filled_word_by_word(model, {left, right});
      for (const TemplateModel& kernel : kernels) {
        ASSERT_TRUE(agree(filled(kernel, {left, right}), expected)) << order << " " << trial;
      }
    }
  }
}

TEST(TrieSearches, FindWhatSingleSearchesFindOnEveryInstructionSet) {
  for (const int words : {20, 300, 3000}) {
    Random random(words);
    const Corpus corpus = random_corpus(words, {.words = words, .sentences = 2000});
    const LanguageModel model = estimate_kneser_ney(corpus, {3});
    TrieSearches searches(70);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      for (std::size_t count = 0; count <= 70; ++count) {
        const int length = 1 + static_cast<int>(count % 2);
        const TrieLevel& level = model.level(length + 1);
        std::vector<NodeId> expected;
        while (expected.size() < count) {
          const NodeRange siblings = model.level(length).children(
              random.below(1 + random.below(model.level(length).size())));
          if (siblings.empty()) continue;
          const WordId word = random.below(2) == 0
                                  ? level.word(siblings.begin + random.below(siblings.size()))
                                  : random.below(corpus.vocabulary().size());
          searches.set(expected.size(), siblings, word);
          expected.push_back(level.find(siblings, word));
        }
        hwy::SetSupportedTargetsForTest(target);
        searches.run(level, count);
        hwy::SetSupportedTargetsForTest(0);
        for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(searches[i], expected[i]) << target;
      }
    }
  }
}

TEST(ChosenFillers, ScoreAsWordByWord) {
  for (int order = 1; order <= 11; ++order) {
    Random random(order);
    const Corpus corpus = random_corpus(order, {.words = 40, .longest_sentence = 25});
    const LanguageModel model = random_model(corpus, order, random);
    std::vector<WordId> fillers(16);
    for (WordId& filler : fillers) filler = random.below(25);
    ChosenFillers chosen(model, fillers);
    std::vector<double> scores(fillers.size());
    for (int trial = 0; trial < 100; ++trial) {
      const auto drawn = random_context(corpus, trial % 3 == 0, random);
      if (!drawn) continue;
      const auto& [left, right] = *drawn;
      chosen.score({left, right}, scores);
      for (std::size_t b = 0; b < fillers.size(); ++b) {
        if (is_filler(fillers[b]))
          ASSERT_NEAR(scores[b], log10_filled_window(model, {left, right}, fillers[b]),
                      kSlotTolerance);
        else
          ASSERT_EQ(scores[b], -HUGE_VAL);
      }
    }
  }
}

TEST(TemplateModel, SumsAsWordByWord) {
  for (int seed = 0; seed < 33; ++seed) {
    Random random(seed);
    const int order = 1 + seed % 11;
    const Corpus corpus = random_corpus(seed, {.words = 24, .longest_sentence = 25});
    const LanguageModel model = random_model(corpus, order, random);
    SumCase test(corpus.tokens(), corpus.vocabulary().size(), 12, random);
    test.window = std::max(1, order - 2 + seed / 11);
    test.request.normalization = {seed % 2 == 0, seed % 3 == 0 ? 4.0 : 1.0};
    if (seed % 3 == 0) test.working_bytes = 20'000;
    SCOPED_TRACE(seed);
    test.expect_agreement(templates_of(model));
  }
}

TEST(TemplateModel, SumsToTheSameBitsInSmallPassesAndWithTheSlotFirst) {
  for (int seed = 0; seed < 14; ++seed) {
    Random random(seed);
    const Corpus corpus = random_corpus(seed, {.words = 150, .sentences = 800});
    const LanguageModel model = random_model(corpus, 2 + seed % 7, random);
    SumCase test(corpus.tokens(), corpus.vocabulary().size(), 200, random);
    test.window = 1 + seed % 5;
    const TemplateModel plain = templates_of(model);
    const auto rows = test.run(plain, 1);
    const TemplateModel turned(model, plain.index(), slot_first_trie(model, plain.index(), {}));
    EXPECT_TRUE(rows == test.run(turned, 2)) << seed;
    test.working_bytes = 50'000;
    EXPECT_TRUE(rows == test.run(plain, 2)) << seed;
  }
}

TEST(TemplateModel, SumsAsWordByWordWithDenseRows) {
  Random random(5);
  const Corpus corpus = random_corpus(5, {.words = 400, .sentences = 5000});
  const LanguageModel model = estimate_kneser_ney(corpus, {.order = 4});
  SumCase test(corpus.tokens(), corpus.vocabulary().size(), 25, random);
  test.window = 3;
  test.expect_agreement(templates_of(model));
}

TEST(TemplateModel, SumsManyContextsAlikeOnAnyThreads) {
  Random random(6);
  const Corpus corpus = random_corpus(6, {.words = 300, .sentences = 12'000});
  const LanguageModel model = estimate_kneser_ney(corpus, {.order = 4});
  SumCase test(corpus.tokens(), corpus.vocabulary().size(), 100'000, random);
  test.groups.clear();
  for (WordId word = kFirstWord; word < test.positions.size(); ++word) {
    test.groups.push_back({word, test.positions[word]});
  }
  test.request.groups = test.groups;
  const TemplateModel kernel = templates_of(model);
  const auto rows = test.run(kernel, 1);
  EXPECT_TRUE(rows == test.run(kernel, 3));

  test.request.groups = std::span(test.groups).subspan(40, 3);
  const auto expected = test.run_word_by_word(model, 2);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_TRUE(agree(rows[40 + i].sums, expected[i].sums));
  }
}

TEST(TemplateModel, WorksWithTwoHundredThousandWords) {
  std::vector<std::string> sentences;
  for (int word = 0; word < 200'000; word += 4) {
    sentences.push_back(fmt::format("the w{} of w{} w{} and w{} the w{}", word, word + 1, word + 2,
                                    word + 3, 199'999 - word % 12));
  }
  const Corpus corpus = corpus_from_sentences(sentences);
  ASSERT_GT(corpus.vocabulary().size(), 200'000);
  const LanguageModel model = estimate_kneser_ney(corpus, {.order = 3});
  Random random(7);
  SumCase test(corpus.tokens(), corpus.vocabulary().size(), 1, random);
  test.request.groups = test.request.groups.last(3);
  test.expect_agreement(templates_of(model));
}

/// A random ARPA model that obeys no rule: suffixes are missing, and back-offs are positive or -99.
std::string odd_arpa(Random& random) {
  const std::vector<std::string> words{"<unk>", "<s>", "</s>", "a", "b", "c", "d", "e"};
  std::vector<std::vector<std::string>> ngrams{words};
  std::string header = "\\data\\\n";
  std::string body;
  for (std::size_t length = 1; length <= 4; ++length) {
    header += fmt::format("ngram {}={}\n", length, ngrams.back().size());
    body += fmt::format("\n\\{}-grams:\n", length);
    std::vector<std::string> longer;
    for (const std::string& ngram : ngrams.back()) {
      const double backoff = random.below(12) == 0 ? -99 : 1 - 3 * random.uniform();
      body += fmt::format("{:.4f}\t{}\t{:.4f}\n", -4 * random.uniform(), ngram, backoff);
      for (std::size_t next = 2; next < words.size() && !ngram.ends_with("</s>"); ++next) {
        if (random.below(5) < 3) longer.push_back(ngram + " " + words[next]);
      }
    }
    ngrams.push_back(longer);
  }
  return header + body + "\n\\end\\\n";
}

TEST(TemplateModel, IsExactOnOddArpaModels) {
  const TempDir folder;
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const LanguageModel model = read_arpa(folder.write("odd.arpa", odd_arpa(random)));
    std::vector<WordId> tokens;
    for (int sentence = 0; sentence < 30; ++sentence) {
      tokens.push_back(kSentenceStart);
      for (auto i = random.below(9); i < 9; ++i) tokens.push_back(kFirstWord + random.below(5));
      tokens.push_back(kSentenceEnd);
    }
    SumCase test(tokens, model.vocabulary().size(), 40, random);
    test.window = 1 + seed % 4;
    test.request.normalization = {seed % 3 == 0, seed % 4 == 1 ? 2.5 : 1.0};
    SCOPED_TRACE(seed);
    // A float near 99 has one digit less after the point.
    test.expect_agreement(templates_of(model), 10 * kSlotTolerance);
  }
}

TEST(TemplateModel, GivesTheReferenceFillers) {
  SKIP_WITHOUT_SHARED();
  const LanguageModel model = read_arpa(shared_path("reference/tiny.3.arpa"));
  const TemplateModel kernel = templates_of(model, SlotIndex::kForSingleContexts);
  std::ifstream file(shared_path("reference/tiny.fill.tsv"));
  std::string line;
  std::getline(file, line);
  int rows = 0;
  for (; std::getline(file, line); ++rows) {
    const auto cells = split(line, '\t');
    const auto probabilities = filled(kernel, SlotQuery(cells[0], model.vocabulary()).context());
    const double expected = *parse_number<double>(cells[2]);
    EXPECT_NEAR(probabilities[*model.vocabulary().find(cells[1])], expected, 1e-4 * expected);
    EXPECT_NEAR(probabilities[top_fillers(probabilities, 10)[rows % 10]], expected,
                1e-4 * expected);
  }
  EXPECT_EQ(rows, 90);
}

TEST(SlotIndex, GivesTheSameAnswersWhenStored) {
  const TempDir folder;
  const Corpus corpus = random_corpus(8);
  const LanguageModel model = estimate_kneser_ney(corpus, {.order = 5});
  const TemplateModel built = templates_of(model, SlotIndex::kForSingleContexts);
  built.index().save(folder / "index", 7);
  const Container container(folder / "index", kSlotIndexKind);
  const SlotContext context = context_at(corpus.tokens(), 1, 4);
  EXPECT_EQ(filled(TemplateModel(model, {container, model, 2}), context), filled(built, context));

  const LanguageModel other = estimate_kneser_ney(random_corpus(9), {.order = 5});
  EXPECT_TRUE(contains(error_of([&] { SlotIndex(container, other, 1); }), "does not fit"));
}

TEST(SlotQuery, NeedsOneSlotAndNamesUnknownTokens) {
  Vocabulary vocabulary;
  const WordId the = vocabulary.add("the");
  const SlotQuery query("<s>  the _ zebra", vocabulary);
  EXPECT_TRUE(std::ranges::equal(query.context().left, std::vector{kSentenceStart, the}));
  EXPECT_TRUE(std::ranges::equal(query.context().right, std::vector{kUnknownWord}));
  EXPECT_EQ(query.unknown(), std::vector<std::string>{"zebra"});
  EXPECT_TRUE(contains(error_of([&] { SlotQuery("the_", vocabulary); }), "0 slots"));
  EXPECT_TRUE(contains(error_of([&] { SlotQuery("_ the _", vocabulary); }), "2 slots"));
}

TEST(TopFillers, AreTheStartOfAStableSort) {
  Random random(10);
  std::vector<double> probabilities(500);
  for (double& probability : probabilities) probability = static_cast<double>(random.below(60));
  std::vector<WordId> sorted(probabilities.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::erase_if(sorted, [](WordId word) { return !is_filler(word); });
  std::ranges::stable_sort(sorted, std::greater(), [&](WordId id) { return probabilities[id]; });
  EXPECT_EQ(top_fillers(probabilities, 10'000), sorted);
  for (const std::size_t count : {100, 7, 1}) {
    sorted.resize(count);
    EXPECT_EQ(top_fillers(probabilities, count), sorted);
  }
}

}  // namespace
}  // namespace pds
