// The dense layout, held against the plain one.

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/dense_conversion.hpp"
#include "lm/ngram/dense_packing.hpp"
#include "lm/ngram/dense_scoring.hpp"
#include "lm/ngram/plain_level.hpp"
#include "lm/ngram/quantizer.hpp"
#include "lm/ngram/sentence_scores.hpp"
#include "lm/ngram/stored_model.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

constexpr CorpusShape kManyBlocks{.words = 300, .sentences = 1200};

LanguageModel trained_model(int order, const char* prune, const CorpusShape& shape = kManyBlocks) {
  return estimate_kneser_ney(random_corpus(order, shape),
                             {order, DiscountRule::parse("modified"), PruneRule::parse(prune)});
}

template <class Model>
std::string stored_bytes(const Model& model) {
  const TempDir folder;
  model.save(folder / "lm");
  return read_file(folder / "lm");
}

/// Some sentences that the model was trained on, and as many that it was not.
std::vector<WordId> mixed_text(const LanguageModel& model) {
  std::vector<WordId> text;
  for (const int seed : {model.order(), 99}) {
    for (const std::string& sentence : random_sentences(seed, {.words = 300, .sentences = 100})) {
      append_sentence(model.vocabulary(), sentence, text);
    }
  }
  return text;
}

void expect_same_scores(const DenseModel& dense, const LanguageModel& plain,
                        std::span<const WordId> text) {
  std::vector<float> expected(text.size());
  score_tokens(plain, text, expected);
  for (const std::size_t batch : {kScoringBatch, std::size_t{200}}) {
    std::vector<float> scores(text.size());
    score_tokens(dense, text, scores, batch);
    ASSERT_EQ(scores, expected);
  }
  for (std::size_t at = 0, start = 0; at < text.size(); ++at) {
    if (text[at] == kSentenceStart) {
      start = at;
      continue;
    }
    const auto history = text.subspan(start, at - start);
    ASSERT_EQ(dense.log10_probability(history, text[at]),
              static_cast<float>(plain.log10_probability(history, text[at])));
  }
}

TEST(DenseModel, LosesNothingThroughSavingAndUnpacking) {
  const std::pair<int, const char*> cases[] = {{1, "none"},     {2, "none"},    {3, "none"},
                                               {4, "0,1"},      {5, "none"},    {5, "berkeley"},
                                               {6, "0,0,9999"}, {16, "0,0,0,1"}};
  for (const auto& [order, prune] : cases) {
    SCOPED_TRACE(fmt::format("{} {}", order, prune));
    const LanguageModel plain = trained_model(order, prune);
    const TempDir folder;
    pack_densely(plain, {}).save(folder / "lm");
    StoredModel stored(folder / "lm");
    stored.copy_to_huge_pages();
    ASSERT_NE(stored.dense(), nullptr);
    EXPECT_FALSE(stored.dense()->bits());
    EXPECT_TRUE(stored_bytes(StoredModel(folder / "lm").plain({})) == stored_bytes(plain));
    expect_same_scores(*stored.dense(), plain, mixed_text(plain));
  }
}

TEST(DenseModel, KeepsImpliedNgramsAndOddValues) {
  const TempDir folder;
  const LanguageModel plain = read_arpa(folder.write(
      "arpa",
      "\\data\\\nngram 1=5\nngram 2=2\nngram 3=0\nngram 4=2\n\\1-grams:\n-99 <s> 0.5\n-1 </s>\n"
      "-2 <unk>\n-0.5 a -99\n0 b -0\n\\2-grams:\n-99 a b 1.5\n0 b a\n\\3-grams:\n\\4-grams:\n"
      "-0.25 a b a b\n-1e-30 <s> b b a\n\\end\\\n"));
  const DenseModel dense = pack_densely(plain, {});
  EXPECT_TRUE(dense.level(3).is_implied(0));
  EXPECT_TRUE(stored_bytes(unpack(dense)) == stored_bytes(plain));
  std::vector<WordId> text;
  for (const char* line : {"b b a b a b", "a c a b a a"})
    append_sentence(plain.vocabulary(), line, text);
  expect_same_scores(dense, plain, text);
}

TEST(DenseModel, IsSmallerAndTheSameOnAnyNumberOfThreads) {
  Vocabulary vocabulary;
  for (int word = 0; word < 40; ++word) vocabulary.add("w" + std::to_string(word));
  Random random(5);
  BigVector<WordId> tokens(360'000);  // Several tasks of 5-grams.
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    WordId word = kFirstWord + static_cast<WordId>(random.below(40));
    if (at % 60 == 0) word = kSentenceStart;
    if (at % 60 == 59) word = kSentenceEnd;
    tokens[at] = vocabulary.add(vocabulary.token(word), 1);
  }
  const LanguageModel plain = estimate_kneser_ney({std::move(vocabulary), std::move(tokens)},
                                                  {.prune = {PruneRule::Kind::kNone}});
  const DenseModel dense = pack_densely(plain, {}, {.threads = 3});
  EXPECT_LT(dense.bytes(), plain.bytes());
  EXPECT_TRUE(stored_bytes(dense) == stored_bytes(pack_densely(plain, {})));
  EXPECT_TRUE(stored_bytes(unpack(dense, {.threads = 3})) == stored_bytes(plain));
}

TEST(DenseModel, RefusesWhatItCannotDo) {
  const LanguageModel plain = trained_model(2, "none", {});
  EXPECT_TRUE(contains(error_of([&] { pack_densely(plain, 17); }), "2 to 16 bits"));
  without_spare_memory([&] {
    EXPECT_TRUE(contains(error_of([&] { pack_densely(plain, {}); }), "does not fit in memory"));
  });
}

TEST(DenseLevel, FindsKeysOfEveryWidth) {
  Random random(8);
  Progress progress({}, "", 0);
  for (int width = 0; width <= 32; ++width) {
    // Runs of siblings, some within a block and some over several, with keys of mixed sizes.
    std::vector<SiblingKey> keys;
    std::vector<NodeRange> runs;
    while (keys.size() < 400) {
      std::set<SiblingKey> run;
      for (std::uint64_t draws = 1 + random.below(1 << random.below(9)); draws > 0; --draws) {
        run.insert(random.below((std::uint64_t{1} << width) - (width == 32 ? 3 : 0)) >>
                   (random.below(2) * random.below(width + 1)));
      }
      runs.push_back(
          {static_cast<NodeId>(keys.size()), static_cast<NodeId>(keys.size() + run.size())});
      keys.insert(keys.end(), run.begin(), run.end());
    }
    const PlainLevel plain{BigVector<WordId>(keys.size(), 0), BigVector<float>(keys.size(), -1)};
    const DenseLevel level =
        pack_dense_level(pack_level(plain, 1, progress), keys, true, {}, 1, progress);
    for (const NodeRange run : runs) {
      for (NodeId node = run.begin; node < run.end; ++node) {
        ASSERT_EQ(level.key(node), keys[node]);
        ASSERT_EQ(level.find(run, keys[node]), node);
        const bool next_follows = node + 1 < run.end && keys[node + 1] == keys[node] + 1;
        ASSERT_EQ(level.find(run, keys[node] + 1), next_follows ? node + 1 : kNoNode);
      }
      ASSERT_EQ(level.find(run, 0), keys[run.begin] == 0 ? run.begin : kNoNode);
    }
  }
}

TEST(LossyModel, RoundsEachValueToTheNearestOfFew) {
  const LanguageModel exact = trained_model(5, "none");
  const std::vector<WordId> text = mixed_text(exact);
  for (const int bits : {2, 8}) {
    const DenseModel dense = pack_densely(exact, bits);
    const LanguageModel rounded = unpack(dense);
    expect_same_scores(dense, rounded, text);
    for (int length = 1; length <= exact.order(); ++length) {
      const TrieLevel& before = exact.level(length);
      const TrieLevel& after = rounded.level(length);
      std::set<float> kept;
      for (NodeId node = 0; node < after.size(); ++node) kept.insert(after.log10_probability(node));
      if (length > 1) {
        EXPECT_LE(kept.size(), 1U << bits);
        EXPECT_LE(after.backoffs().size(), 1U << bits);
      }
      for (NodeId node = 0; node < before.size(); ++node) {
        const double value = before.log10_probability(node);
        const double error = std::abs(after.log10_probability(node) - value);
        const auto above = kept.lower_bound(before.log10_probability(node));
        ASSERT_TRUE(above == kept.end() || error <= *above - value);
        ASSERT_TRUE(above == kept.begin() || error <= value - *std::prev(above));
        ASSERT_TRUE(length > 1 || error == 0);
        ASSERT_EQ(after.word(node), before.word(node));
        ASSERT_EQ(after.log10_backoff(node) == 0, before.log10_backoff(node) == 0);
        if (bits == 8) {
          ASSERT_NEAR(after.log10_backoff(node), before.log10_backoff(node), 0.01);
        }
      }
    }
  }
}

TEST(LossyModel, HasNearlyTheSamePerplexityAtEightBits) {
  const LanguageModel exact = trained_model(5, "none");
  const auto sentences = random_sentences(99, {.words = 300});
  const auto perplexity = [&](const auto& model) {
    double sum = 0;
    double tokens = 0;
    for (const SentenceScore& score : score_sentences(model, sentences)) {
      sum += score.log10_probability;
      tokens += static_cast<double>(score.tokens);
    }
    return std::pow(10, -sum / tokens);
  };
  EXPECT_NEAR(perplexity(pack_densely(exact, 8)) / perplexity(exact), 1, 0.002);
}

TEST(Quantizer, GivesOutliersAndFewValuesTheirOwnCenters) {
  Random random(2);
  std::vector<float> values = {-99};
  for (int i = 0; i < 5000; ++i) values.push_back(static_cast<float>(-random.uniform()));
  const Quantizer coarse(values, 17);
  // Sixteen even groups would be off by 1/32, and those of a sample are a little uneven.
  for (const float value : values) ASSERT_NEAR(coarse.centers()[coarse.index(value)], value, 0.05);

  const std::vector<float> few = {std::nextafter(-1.0F, -2.0F), -1, 0.5};
  const Quantizer exact({few[2], few[0], few[1], few[1]}, 4);
  ASSERT_EQ(exact.centers(), few);
  for (std::uint32_t i = 0; i < few.size(); ++i) EXPECT_EQ(exact.index(few[i]), i);
}

TEST(StoredModel, KeepsItsUnpackedCopyWhileItMatches) {
  const TempDir folder;
  const auto unpacked = [&] { return StoredModel(folder / "lm").kept_plain({}, 0); };
  pack_densely(trained_model(2, "none", {}), {}).save(folder / "lm");
  EXPECT_EQ(unpacked().order(), 2);
  const std::string kept = read_file(folder / "lm.plain");
  // Only the kept copy has the model's fingerprint for its inputs.
  EXPECT_EQ(unpacked().provenance().inputs, Container(folder / "lm").fingerprint());

  folder.write("lm.plain", kept.substr(0, kept.size() / 2));
  EXPECT_EQ(unpacked().order(), 2);
  EXPECT_TRUE(read_file(folder / "lm.plain") == kept);

  pack_densely(trained_model(3, "none", {}), {}).save(folder / "lm");
  EXPECT_EQ(unpacked().order(), 3);

  folder.write("lm.plain", "the user's own");
  EXPECT_EQ(unpacked().order(), 3);
  EXPECT_EQ(read_file(folder / "lm.plain"), "the user's own");
}

}  // namespace
}  // namespace pds::test
