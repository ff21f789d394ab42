#include "baselines/word2vec/word2vec.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "baselines/word2vec/word2vec_sampling.hpp"
#include "baselines/word2vec/word2vec_step.hpp"
#include "tests/baselines/scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

constexpr std::size_t kWords = 9;
constexpr std::size_t kDimensions = 37;
/// Wide enough for several strips of columns, the last of them partial.
constexpr std::size_t kManyDimensions = 209;

/// Calls `visit(matrix, word, dimension)` for every weight.
void for_each_weight(std::size_t dimensions, const auto& visit) {
  for (const auto matrix : {&Word2vecWeights::input, &Word2vecWeights::output}) {
    for (std::size_t word = 0; word < kWords; ++word) {
      for (std::size_t d = 0; d < dimensions; ++d) visit(matrix, word, d);
    }
  }
}

Word2vecWeights random_weights(std::size_t dimensions, Random& random) {
  Word2vecWeights weights(kWords, dimensions);
  for_each_weight(dimensions, [&](auto matrix, std::size_t word, std::size_t d) {
    (weights.*matrix)[word][d] = static_cast<float>(random.uniform() - 0.5);
  });
  return weights;
}

void add_scaled(float* to, float factor, const float* from, std::size_t width) {
  for (std::size_t i = 0; i < width; ++i) to[i] += factor * from[i];
}

/// The plain step, and the oracle of the batched one.
void plain_step(Word2vecWeights& weights, std::span<const WordId> inputs, WordId target,
                std::span<const WordId> negatives, CbowInput input, float alpha) {
  const std::size_t width = weights.input.width();
  std::vector<float> hidden(width);
  const float scale = input == CbowInput::kMean ? 1.0F / static_cast<float>(inputs.size()) : 1.0F;
  for (const WordId word : inputs) {
    add_scaled(hidden.data(), scale, weights.input[word], width);
  }

  std::vector<WordId> outputs = {target};
  std::ranges::remove_copy(negatives, std::back_inserter(outputs), target);
  std::vector<float> steps;
  std::vector<float> hidden_step(width);
  for (const WordId word : outputs) {
    const float score = std::inner_product(hidden.begin(), hidden.end(), weights.output[word], 0.F);
    const float label = word == target ? 1 : 0;
    steps.push_back(alpha * (label - 1 / (1 + std::exp(-score))));
    add_scaled(hidden_step.data(), steps.back(), weights.output[word], width);
  }

  for (std::size_t i = 0; i < outputs.size(); ++i) {
    add_scaled(weights.output[outputs[i]], steps[i], hidden.data(), width);
  }
  for (const WordId word : inputs) add_scaled(weights.input[word], 1, hidden_step.data(), width);
}

TEST(Word2vecStep, FollowsTheGradientOfTheLoss) {
  const std::vector<WordId> inputs = {3, 4, 3};
  const WordId target = 5;
  const std::vector<WordId> negatives = {6, 5, 3, 6};
  for (const CbowInput input : {CbowInput::kSum, CbowInput::kMean}) {
    const double scale = input == CbowInput::kMean ? 1.0 / 3 : 1.0;
    Random random(1);
    Word2vecWeights weights = random_weights(kDimensions, random);
    const auto log_sigmoid = [&](WordId output, double sign) {
      double score = 0;
      for (const WordId word : inputs) {
        for (std::size_t d = 0; d < kDimensions; ++d) {
          score += scale * weights.input[word][d] * weights.output[output][d];
        }
      }
      return -std::log1p(std::exp(-sign * score));
    };
    // The negative that is the target is not in the loss.
    const auto loss = [&] {
      return -log_sigmoid(5, 1) - 2 * log_sigmoid(6, -1) - log_sigmoid(3, -1);
    };

    Word2vecWeights stepped = weights;
    plain_step(stepped, inputs, target, negatives, input, 0.5F);
    for_each_weight(kDimensions, [&](auto matrix, std::size_t word, std::size_t d) {
      float& weight = (weights.*matrix)[word][d];
      const float start = weight;
      const double above = weight = start + 1e-3F;
      const double loss_above = loss();
      const double below = weight = start - 1e-3F;
      const double gradient = (loss_above - loss()) / (above - below);
      weight = start;
      const double rate = matrix == &Word2vecWeights::input ? 0.5 / scale : 0.5;
      ASSERT_NEAR((stepped.*matrix)[word][d] - start, -rate * gradient, 1e-5);
    });
  }
}

Word2vecWeights sum_of_plain_steps(const Word2vecWeights& start, const Batch& batch,
                                   Word2vecModel model, CbowInput input, float alpha) {
  Word2vecWeights sum = start;
  const auto add_step = [&](const std::vector<WordId>& inputs, WordId target) {
    const std::size_t size = batch.negatives.size() / batch.negative_sets;
    for (std::size_t set = 0; set < batch.negative_sets; ++set) {
      Word2vecWeights stepped = start;
      plain_step(stepped, inputs, target, batch.negatives.subspan(set * size, size), input,
                 alpha / static_cast<float>(batch.negative_sets));
      for_each_weight(start.input.width(), [&](auto matrix, std::size_t word, std::size_t d) {
        (sum.*matrix)[word][d] += (stepped.*matrix)[word][d] - (start.*matrix)[word][d];
      });
    }
  };
  for (const auto [begin, center, end] : batch.windows) {
    std::vector<WordId> around;
    for (std::size_t i = begin; i < end; ++i) {
      if (i != center) around.push_back(batch.text[i]);
    }
    if (model == Word2vecModel::kCbow) {
      add_step(around, batch.text[center]);
    } else {
      for (const WordId target : around) add_step({batch.text[center]}, target);
    }
  }
  return sum;
}

TEST(Word2vecStep, ABatchIsTheSumOfItsPlainStepsOnEveryInstructionSet) {
  const Corpus corpus = random_corpus(1, {.words = kWords - kFirstWord, .sentences = 20});
  for (std::uint64_t seed = 0; seed < 32; ++seed) {
    Random random(seed);
    const auto model = seed % 2 == 0 ? Word2vecModel::kCbow : Word2vecModel::kSkipGram;
    const auto input = seed % 4 < 2 ? CbowInput::kMean : CbowInput::kSum;
    const std::size_t dimensions = seed % 3 == 0 ? kDimensions : kManyDimensions;
    std::vector<WordId> text;
    std::vector<ContextWindow> windows;
    WindowSampler(corpus, 0, 5).draw(corpus.tokens(), random, text, windows);
    const std::size_t sets = 1 + random.below(2);
    std::vector<WordId> negatives(sets * (1 + random.below(17)));
    for (WordId& word : negatives) word = random.below(kWords);
    const Batch batch{text, std::span(windows).subspan(seed, 1 + seed / 2), negatives, sets};
    const Word2vecWeights start = random_weights(dimensions, random);
    const Word2vecWeights expected = sum_of_plain_steps(start, batch, model, input, 0.05F);

    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      Word2vecWeights weights = start;
      BatchStep step(weights, model, input, 16);
      // A step leaves nothing behind in the scratch space that could change the next.
      step.take({text, std::span(windows).first(16), negatives}, 0, batch);
      step.take(batch, 0.05F, {});
      hwy::SetSupportedTargetsForTest(0);
      for_each_weight(start.input.width(), [&](auto matrix, std::size_t word, std::size_t d) {
        ASSERT_NEAR((weights.*matrix)[word][d], (expected.*matrix)[word][d], 1e-5)
            << "seed " << seed << ", " << hwy::TargetName(target);
      });
    }
  }
}

TEST(Word2vecSampling, AWindowHasAnyReachUpToTheSettingAndStaysInItsSentence) {
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{"a b c d", "alone", "e f"});
  std::set<std::array<std::uint32_t, 3>> seen;
  Random random(1);
  std::vector<WordId> text;
  std::vector<ContextWindow> windows;
  for (int i = 0; i < 30; ++i) {
    WindowSampler(corpus, 0, 2).draw(corpus.tokens(), random, text, windows);
    for (const auto [begin, center, end] : windows) seen.insert({begin, center, end});
  }
  std::string kept;
  for (const WordId word : text) kept += corpus.vocabulary().token(word);
  EXPECT_EQ(kept, "abcdef");
  const decltype(seen) expected = {{0, 0, 2}, {0, 0, 3}, {0, 1, 3}, {0, 1, 4}, {1, 2, 4},
                                   {0, 2, 4}, {2, 3, 4}, {1, 3, 4}, {4, 4, 6}, {4, 5, 6}};
  EXPECT_EQ(seen, expected);
}

TEST(Word2vecSampling, DealingSetsABatchsWindowsApartAndLosesNone) {
  std::vector<ContextWindow> windows;
  for (std::uint32_t center = 0; center < 10; ++center) windows.push_back({0, center, 10});
  const auto centers = [&](std::size_t stride) {
    std::vector<ContextWindow> dealt;
    deal_windows(windows, 2, stride, dealt);
    std::string digits;
    for (const ContextWindow& window : dealt) digits += std::to_string(window.center);
    return digits;
  };
  EXPECT_EQ(centers(1), "0123456789");
  EXPECT_EQ(centers(3), "0314256978");
}

Corpus corpus_of_16_to_1() {
  std::vector<std::string> sentences(8, "a a");
  sentences.emplace_back("b");
  return corpus_from_sentences(sentences);
}

TEST(Word2vecSampling, NegativesFollowCountsToThePowerOfThreeQuarters) {
  const NoiseDistribution noise(corpus_of_16_to_1().vocabulary());
  Random random(1);
  std::vector<int> drawn(5);
  for (int i = 0; i < 90'000; ++i) ++drawn.at(noise.draw(random));
  EXPECT_EQ(drawn[kUnknownWord] + drawn[kSentenceStart] + drawn[kSentenceEnd], 0);
  EXPECT_NEAR(drawn[kFirstWord], 80'000, 400);
}

TEST(Word2vecSampling, OnlyFrequentWordsAreThinned) {
  const auto keep = keep_probabilities(corpus_of_16_to_1(), 1.0 / 17);
  EXPECT_FLOAT_EQ(keep[kFirstWord], 1.0 / 4 + 1.0 / 16);
  EXPECT_EQ(keep[kFirstWord + 1], 1);
  EXPECT_EQ(keep_probabilities(corpus_of_16_to_1(), 0)[kFirstWord], 1);
}

/// Verbs v0 and v2 are used with the same nouns, v1 and v3 with others.
Corpus two_kinds_of_verb(bool on_one_line = false) {
  Random random(5);
  std::vector<std::string> sentences(1);
  for (int i = 0; i < 4000; ++i) {
    if (!on_one_line) sentences.emplace_back();
    const auto noun = [&] { return 2 * random.below(10) + i % 2; };
    const auto subject = noun();
    sentences.back() += fmt::format("n{} v{}/VERB n{} ", subject, i % 4, noun());
  }
  return corpus_from_sentences(sentences);
}

std::vector<float> verb_scores(const Corpus& corpus, const Word2vecSettings& settings,
                               int threads = 1) {
  const std::vector targets = {targets_of(corpus.vocabulary(), Pos::kVerb)};
  return all_scores(*cosine_similarities(train_word2vec(corpus, settings, {.threads = threads}),
                                         corpus.vocabulary(), targets)[0]);
}

TEST(Word2vec, LearnsWhichWordsAreUsedAlike) {
  for (const bool on_one_line : {false, true}) {
    const Corpus corpus = two_kinds_of_verb(on_one_line);
    for (const auto model : {Word2vecModel::kCbow, Word2vecModel::kSkipGram}) {
      const auto scores = verb_scores(
          corpus, {.model = model, .window = 1, .dimensions = 16, .passes = 3, .sample = 0},
          on_one_line ? 1 : 2);
      EXPECT_GT(scores[2], 0.9);
      EXPECT_LT(scores[1], 0.7);
    }
  }
}

TEST(Word2vec, CbowLearnsThatInOnePass) {
  const auto scores = verb_scores(
      two_kinds_of_verb(false),
      {.model = Word2vecModel::kCbow, .window = 1, .dimensions = 16, .passes = 1, .sample = 0});
  EXPECT_GT(scores[2], scores[1] + 0.3);
}

TEST(Word2vec, TheSeedFixesTheResultOnOneThread) {
  const Corpus corpus = two_kinds_of_verb();
  const auto scores = verb_scores(corpus, {.dimensions = 16, .seed = 1});
  EXPECT_EQ(verb_scores(corpus, {.dimensions = 16, .seed = 1}), scores);
  EXPECT_NE(verb_scores(corpus, {.dimensions = 16, .seed = 2}), scores);
}

TEST(Word2vec, GivesAVectorToEveryTokenButTheBoundaries) {
  const Embeddings embeddings = train_word2vec(corpus_of_16_to_1(), {.dimensions = 5}, {});
  EXPECT_EQ(embeddings.keys(), (std::vector<std::string>{"a", "b"}));
  EXPECT_EQ(embeddings.dimensions(), 5);
}

TEST(Word2vec, RefusesSettingsOutOfRangeAndReportsDivergence) {
  const Corpus corpus = two_kinds_of_verb();
  const auto error = [&](const Word2vecSettings& settings) {
    return error_of([&] { train_word2vec(corpus, settings, {}); });
  };
  EXPECT_TRUE(contains(error({.dimensions = 1'000'000}), "dimensions must be from 1 to 16384"));
  EXPECT_TRUE(contains(error({.window = 0}), "window must be from 1"));
  EXPECT_TRUE(contains(error({.dimensions = 16, .sample = 0, .alpha = 1, .input = CbowInput::kSum}),
                       "diverged; set alpha below 1"));
}

}  // namespace
}  // namespace pds::test
