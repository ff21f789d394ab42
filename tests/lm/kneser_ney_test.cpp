#include "lm/estimation/kneser_ney.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "lm/estimation/count_stages.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/scoring.hpp"
#include "lm/ngram/stored_model.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Ngram = std::vector<WordId>;

Ngram prefix_of(const Ngram& ngram) {
  return {ngram.begin(), ngram.end() - 1};
}

Ngram suffix_of(const Ngram& ngram) {
  return {ngram.begin() + 1, ngram.end()};
}

KneserNeySettings settings_of(int order, const char* discount, const char* prune) {
  return {order, DiscountRule::parse(discount), PruneRule::parse(prune)};
}

/// Kneser-Ney as docs/language-model.md words it, on maps.
class PlainKneserNey {
 public:
  PlainKneserNey(const Corpus& corpus, const KneserNeySettings& settings)
      : settings_(settings), words_(corpus.vocabulary().size()) {
    const auto tokens = corpus.tokens();
    for (std::size_t begin = 0; begin < tokens.size(); ++begin) {
      Ngram ngram;
      while (std::ssize(ngram) < settings.order &&
             (ngram.empty() || ngram.back() != kSentenceEnd)) {
        ngram.push_back(tokens[begin + ngram.size()]);
        ++raw_[ngram];
      }
    }
    for (const auto& [ngram, count] : raw_) {
      if (std::ssize(ngram) == settings.order || ngram[0] == kSentenceStart)
        adjusted_[ngram] = count;
      if (ngram.size() > 1) ++adjusted_[suffix_of(ngram)];
    }
    adjusted_.erase({kSentenceStart});
    if (is(DiscountRule::Kind::kSingle)) adjusted_.try_emplace({kUnknownWord}, 1);
    for (const auto& [ngram, count] : adjusted_) ++counts_of_counts_[ngram.size()][count];
    for (const auto& [ngram, count] : adjusted_) {
      total_[prefix_of(ngram)] += count;
      freed_[prefix_of(ngram)] += stays(ngram) ? discount(ngram.size(), count) : count;
    }
  }

  const std::map<Ngram, int>& seen() const { return raw_; }

  bool stays(const Ngram& ngram) const {
    const int length = static_cast<int>(ngram.size());
    const auto& thresholds = settings_.prune.thresholds;
    if (length == 1) return true;
    if (!raw_.contains(ngram)) return false;
    if (settings_.prune.kind == PruneRule::Kind::kBerkeley) {
      return raw_.at(ngram) > 1 || length < 4 || length < settings_.order - 1;
    }
    return thresholds.empty() ||
           raw_.at(ngram) >
               static_cast<int>(thresholds[std::min(ngram.size(), thresholds.size()) - 1]);
  }

  /// Of the last word, given the others.
  double probability(const Ngram& ngram) {
    if (ngram.empty()) return 1.0 / static_cast<double>(words_ - 1);
    const double lower = probability(suffix_of(ngram));
    const Ngram context = prefix_of(ngram);
    if (!total_.contains(context)) return lower;
    const int count = stays(ngram) && adjusted_.contains(ngram) ? adjusted_[ngram] : 0;
    return (count - discount(ngram.size(), count) + freed_[context] * lower) / total_[context];
  }

 private:
  bool is(DiscountRule::Kind kind) const { return settings_.discount.kind == kind; }

  double discount(std::size_t length, int count) {
    if (count == 0) return 0;
    if (is(DiscountRule::Kind::kFixed)) return settings_.discount.value;
    auto& n = counts_of_counts_[length];
    const double fallback = 0.5 * std::min(count, 3);
    if (is(DiscountRule::Kind::kSingle) && length == 1) return 0;
    if (n[1] == 0) return fallback;
    const double y = n[1] / (n[1] + 2 * n[2]);
    if (is(DiscountRule::Kind::kSingle)) return y;
    if (n[2] == 0 || n[3] == 0) return fallback;
    const std::array amounts = {1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2],
                                3 - 4 * y * n[4] / n[3]};
    return std::ranges::min(amounts) < 1e-12 ? fallback : amounts[std::min(count, 3) - 1];
  }

  KneserNeySettings settings_;
  std::size_t words_;
  std::map<Ngram, int> raw_, adjusted_;
  std::map<Ngram, double> total_, freed_;
  std::map<std::size_t, std::map<int, double>> counts_of_counts_;
};

void expect_equal_to_oracle(const Corpus& corpus, const KneserNeySettings& settings) {
  SCOPED_TRACE(settings.to_string());
  const LanguageModel model = estimate_kneser_ney(corpus, settings, {.threads = 2});
  PlainKneserNey oracle(corpus, settings);
  const std::size_t words = corpus.vocabulary().size();
  Random random(1);
  std::uint64_t kept = words;
  for (const auto& [ngram, count] : oracle.seen()) {
    ASSERT_EQ(model.find(ngram) != kNoNode, oracle.stays(ngram));
    if (ngram.size() > 1 && oracle.stays(ngram)) {
      ++kept;
      ASSERT_NE(model.find(suffix_of(ngram)), kNoNode);
    }
    Ngram query = ngram;
    for (const WordId word : {ngram.back(), static_cast<WordId>(random.below(words))}) {
      if (word == kSentenceStart) continue;
      query.back() = word;
      ASSERT_NEAR(model.log10_probability(prefix_of(query), word),
                  std::log10(oracle.probability(query)), 2e-6);
    }
  }
  EXPECT_EQ(model.ngram_count(), kept);
}

struct Warnings : Observer {
  void warning(std::string_view message) override { text += std::string(message) + "\n"; }
  std::string text;
};

TEST(KneserNey, EqualsThePlainEstimator) {
  std::uint64_t seed = 0;
  for (const char* discount : {"single", "modified", "0.75"}) {
    for (const char* prune : {"none", "berkeley", "0,1,1,3"}) {
      for (const int order : {1, 2, 3, 5, 11}) {
        expect_equal_to_oracle(random_corpus(++seed, {.sentences = order > 5 ? 25 : 80}),
                               settings_of(order, discount, prune));
      }
    }
  }
}

TEST(KneserNey, EqualsThePlainEstimatorOnDegenerateCorpora) {
  const std::vector<std::vector<std::string>> corpora = {{"a"},
                                                         {"a b", "a b", "a b"},
                                                         {"a a a a a a a a a a a a a a a a a a"},
                                                         {"<unk> a", "b <unk> <unk>"}};
  for (const auto& sentences : corpora) {
    for (const char* discount : {"single", "modified", "1"}) {
      for (const int order : {1, 2, 5, kMaxOrder}) {
        expect_equal_to_oracle(corpus_from_sentences(sentences),
                               settings_of(order, discount, "berkeley"));
      }
    }
  }
}

TEST(KneserNey, GivesTheValuesWorkedOutOnPaper) {
  // Bigrams: <s> a (2), a b, a c, b </s>, c </s>, so D = 4 / (4 + 2). Words on the left: one each
  // for a, b and c, two for </s>, and <unk> counts once.
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{"a b", "a c"});
  const LanguageModel model = estimate_kneser_ney(corpus, settings_of(2, "single", "none"));
  const Ngram a = {*model.vocabulary().find("a")};
  const WordId b = *model.vocabulary().find("b");
  EXPECT_NEAR(model.log10_probability({}, kUnknownWord), std::log10(1.0 / 6), 1e-6);
  EXPECT_NEAR(model.log10_probability(a, b), std::log10(1.0 / 6 + 2.0 / 3 / 6), 1e-6);
  EXPECT_NEAR(model.log10_probability(a, kSentenceEnd), std::log10(2.0 / 3 * 2 / 6), 1e-6);
}

TEST(KneserNey, EveryHistorySumsToOne) {
  const Corpus corpus = random_corpus(7, {.words = 15, .sentences = 60});
  for (const char* discount : {"single", "modified", "0.3"}) {
    for (const char* prune : {"none", "berkeley", "0,2"}) {
      const LanguageModel model = estimate_kneser_ney(corpus, settings_of(5, discount, prune));
      std::set<Ngram> histories = {{}, {kUnknownWord}};
      for (auto begin = corpus.tokens().begin(); begin + 4 <= corpus.tokens().end(); ++begin) {
        for (int length = 1; length <= 4; ++length) histories.emplace(begin, begin + length);
      }
      for (const Ngram& history : histories) {
        double sum = 0;
        for (WordId word = 0; word < model.vocabulary().size(); ++word) {
          if (word != kSentenceStart) sum += std::pow(10, model.log10_probability(history, word));
        }
        ASSERT_NEAR(sum, 1, 2e-6) << discount << " " << prune;
      }
    }
  }
}

TEST(KneserNey, AgreesWithKenLm) {
  SKIP_WITHOUT_SHARED();
  const std::string text = read_file(shared_path("reference/tiny.tokens"));
  const auto lines = split(text, '\n');
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>(lines.begin(), lines.end()));
  const LanguageModel ours = estimate_kneser_ney(corpus, settings_of(3, "modified", "none"));
  const std::string arpa = read_file(shared_path("reference/tiny.3.arpa"));
  std::uint64_t compared = 0;
  for (const std::string_view line : split(arpa, '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() < 2) continue;
    Ngram ngram;
    for (const auto word : split_words(fields[1])) ngram.push_back(*ours.vocabulary().find(word));
    const NodeId node = ours.find(ngram);
    ASSERT_NE(node, kNoNode) << line;
    const TrieLevel& level = ours.level(static_cast<int>(ngram.size()));
    ASSERT_NEAR(level.log10_probability(node), *parse_number<double>(fields[0]), 0.01) << line;
    if (fields.size() == 3) {
      ASSERT_NEAR(level.log10_backoff(node), *parse_number<double>(fields[2]), 0.01) << line;
    }
    ++compared;
  }
  EXPECT_EQ(compared, ours.ngram_count());
}

TEST(KneserNey, SaysWhichOrdersFallBack) {
  Warnings warnings;
  estimate_kneser_ney(corpus_from_sentences(std::vector<std::string>{"a b", "a b"}),
                      settings_of(6, "single", "none"), {.observer = &warnings});
  EXPECT_TRUE(contains(warnings.text, "the 4-grams' discounts cannot be estimated"));
  EXPECT_TRUE(contains(warnings.text, "0.5, 1 and 1.5"));
  EXPECT_EQ(std::ranges::count(warnings.text, '\n'), 1);
}

/// Sentences of ten words, drawn evenly from `words`.
Corpus even_corpus(WordId words, int sentences) {
  Vocabulary vocabulary;
  for (WordId word = 0; word < words; ++word) vocabulary.add("w" + std::to_string(word));
  Random random(3);
  BigVector<WordId> tokens;
  for (int place = 0; place < 12 * sentences; ++place) {
    WordId word = kFirstWord + static_cast<WordId>(random.below(words));
    if (place % 12 == 0) word = kSentenceStart;
    if (place % 12 == 11) word = kSentenceEnd;
    tokens.push_back(vocabulary.add(vocabulary.token(word), 1));
  }
  return {std::move(vocabulary), std::move(tokens)};
}

TEST(KneserNey, StoresTheSameBytesOnAnyNumberOfThreads) {
  const Corpus corpus = even_corpus(100, 40'000);
  const TempDir folder;
  estimate_kneser_ney(corpus, {}, {.threads = 1}).save(folder / "one");
  estimate_kneser_ney(corpus, {}, {.threads = 5}).save(folder / "five");
  EXPECT_TRUE(read_file(folder / "one") == read_file(folder / "five"));
}

TEST(KneserNey, StoresTheSameBytesInAnyParts) {
  const TempDir folder;
  for (int seed = 0; seed < 18; ++seed) {
    Random random(seed);
    const Corpus corpus = random_corpus(seed);
    const KneserNeySettings settings = settings_of(2 + seed % 6, seed % 2 ? "single" : "modified",
                                                   std::array{"none", "0,1", "0,2"}[seed / 6]);
    std::vector<WordRange> parts;
    const auto words = static_cast<WordId>(corpus.vocabulary().size());
    for (WordId begin = 0; begin < words; begin = parts.back().end)
      parts.push_back({begin, std::min<WordId>(begin + 1 + random.below(6), words)});
    estimate_kneser_ney(corpus, settings).save(folder / "whole");
    estimate_in_parts(corpus, settings, parts, {.threads = 2}).save(folder / "parts");
    ASSERT_TRUE(read_file(folder / "whole") == read_file(folder / "parts")) << seed;
  }
}

TEST(KneserNey, StoresTheSameBytesFromAnyNumberOfShares) {
  const TempDir folder;
  StageCache cache(folder / "cache", silent_observer());
  for (int seed = 0; seed < 9; ++seed) {
    const Corpus corpus = random_corpus(seed);
    const KneserNeySettings settings =
        settings_of(1 + seed % 6, "modified", seed < 6 ? "none" : "0,1");
    const int shares = 2 + 3 * seed;
    // The first is left for the estimation to count.
    const auto stages = count_stages(corpus, settings, shares, cache);
    ASSERT_EQ(stages.empty(), settings.order == 1);
    for (std::size_t share = 1; share < stages.size(); ++share) stages[share]->run({.threads = 2});
    estimate_in_shares(corpus, settings, shares, cache, {}).save(folder / "shared");
    estimate_kneser_ney(corpus, settings).save(folder / "whole");
    ASSERT_TRUE(read_file(folder / "whole") == read_file(folder / "shared")) << seed;
  }
}

TEST(KneserNey, TakesALargeVocabularyThroughSavingAndLoading) {
  const Corpus corpus = even_corpus(200'000, 30'000);
  const TempDir folder;
  estimate_kneser_ney(corpus, settings_of(3, "0.5", "none"), {.threads = 2}).save(folder / "lm");
  const LanguageModel model = StoredModel(folder / "lm", 2).plain({});
  EXPECT_EQ(model.provenance().settings, "order=3 discount=0.5 prune=none");
  for (std::size_t begin = 0; begin < corpus.tokens().size(); begin += 12) {
    const auto trigram = corpus.tokens().subspan(begin + begin / 12 % 10, 3);
    ASSERT_NE(model.find(trigram), kNoNode);
    ASSERT_GT(model.log10_probability(trigram.first(2), trigram[2]), -1);
  }
  double sum = 0;
  for (WordId word = 0; word < model.vocabulary().size(); ++word) {
    if (word == kSentenceStart) continue;
    sum += std::pow(10, model.log10_probability(corpus.tokens().first(2), word));
  }
  EXPECT_NEAR(sum, 1, 2e-6);
}

TEST(KneserNey, ForecastsMoreMemoryForMoreWork) {
  const auto words = [](std::uint64_t tokens) {
    Vocabulary vocabulary;
    for (int word = 0; word < 10'000; ++word) vocabulary.add(std::to_string(word), tokens / 10'000);
    return vocabulary;
  };
  const KneserNeyMemory paper = forecast_kneser_ney_memory(words(100'000'000), {});
  EXPECT_GT(paper.peak, paper.model);
  EXPECT_GT(paper.peak, paper.least);
  EXPECT_GT(paper.peak, forecast_kneser_ney_memory(words(10'000'000), {}).peak);
  EXPECT_LT(paper.peak, forecast_kneser_ney_memory(words(100'000'000), {.order = 11}).peak);
  EXPECT_LT(
      paper.ngrams,
      forecast_kneser_ney_memory(words(100'000'000), settings_of(5, "single", "none")).ngrams);
}

TEST(KneserNeySettings, NameWhatIsWrong) {
  EXPECT_EQ(settings_of(4, " Modified", "0, 0,2").to_string(),
            "order=4 discount=modified prune=0,0,2");
  for (const char* text : {"", "kn", "0", "1.5", "nan", "-0.5"}) {
    EXPECT_TRUE(contains(error_of([&] { DiscountRule::parse(text); }), "single, modified or"));
  }
  for (const char* text : {"", "all", "0,,1", "0,-1"}) {
    EXPECT_TRUE(contains(error_of([&] { PruneRule::parse(text); }), "none, berkeley or"));
  }
  EXPECT_TRUE(contains(error_of([] { PruneRule::parse("1,1"); }), "must start with 0"));
  EXPECT_TRUE(contains(error_of([] { PruneRule::parse("0,2,1"); }), "must not fall"));
  EXPECT_TRUE(contains(error_of([] { estimate_kneser_ney(random_corpus(1), {.order = 17}); }),
                       "from 1 to 16"));
}

/// The training text, with now and then another word.
std::vector<WordId> altered_text(const Corpus& training) {
  std::vector<WordId> text(training.tokens().begin(), training.tokens().end());
  Random random(5);
  for (WordId& word : text) {
    if (random.below(8) == 0)
      word = static_cast<WordId>(random.below(training.vocabulary().size()));
  }
  text.front() = kFirstWord;
  return text;
}

void expect_scores_of_the_definition(const LanguageModel& model, std::span<const WordId> text) {
  SCOPED_TRACE(testing::Message() << "order " << model.order());
  std::vector<float> batched(text.size());
  score_tokens(model, text, batched);
  for (const int batch : {model.order(), 300}) {
    std::vector<float> in_parts(text.size());
    score_tokens(model, text, in_parts, batch);
    ASSERT_EQ(in_parts, batched) << "batch " << batch;
  }
  WordScorer scorer(model);
  for (std::size_t at = 0, start = 0; at < text.size(); ++at) {
    if (text[at] == kSentenceStart) {
      start = at;
      scorer.start_sentence();
      ASSERT_EQ(batched[at], 0);
      continue;
    }
    const float score = scorer.score(text[at]);
    ASSERT_NEAR(score, model.log10_probability(text.subspan(start, at - start), text[at]), 2e-6);
    ASSERT_EQ(batched[at], score) << "token " << at;
  }
}

TEST(Scoring, BothFastWaysEqualTheDefinition) {
  const Corpus training = random_corpus(11, {.words = 40, .sentences = 300});
  for (const int order : {1, 2, 3, 5, 11}) {
    for (const char* prune : {"none", "0,1"}) {
      expect_scores_of_the_definition(
          estimate_kneser_ney(training, settings_of(order, "single", prune)),
          altered_text(training));
    }
  }
}

// Long lists of siblings, ids of two radix digits, and more than one whole batch.
TEST(Scoring, BothFastWaysEqualTheDefinitionInALargeModel) {
  const Corpus training = random_corpus(12, {.words = 2000, .sentences = 20'000});
  ASSERT_GT(training.vocabulary().size(), 1024);
  ASSERT_GT(training.tokens().size(), kScoringBatch);
  expect_scores_of_the_definition(estimate_kneser_ney(training, settings_of(3, "single", "none")),
                                  altered_text(training));
}

}  // namespace
}  // namespace pds::test
