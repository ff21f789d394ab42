#include <benchmark/benchmark.h>

#include <cmath>
#include <string>
#include <vector>

#include "baselines/word2vec/word2vec_sampling.hpp"
#include "baselines/word2vec/word2vec_step.hpp"

// The paper's step, 600 dimensions and 15 negatives, on Zipfian text. Items are positions.
namespace pds {
namespace {

constexpr std::size_t kWords = 28'000;
constexpr std::size_t kDimensions = 600;
constexpr std::size_t kNegatives = 15;
constexpr std::size_t kWindow = 5;
constexpr std::size_t kPositions = 100'000;
// Small, so that the weights stay ordinary however long the benchmark runs.
constexpr float kAlpha = 1e-5F;

Word2vecWeights small_weights() {
  Random random(1);
  Word2vecWeights weights(kWords, kDimensions);
  for (std::size_t word = 0; word < kWords; ++word) {
    for (std::size_t d = 0; d < kDimensions; ++d) {
      weights.input[word][d] = static_cast<float>(random.uniform() - 0.5) / 10;
    }
  }
  return weights;
}

/// Zipfian words in one long sentence, with a window for each and negatives for any batches.
struct Text {
  Text() : words(kPositions + 2 * kWindow), negatives(kPositions * kNegatives) {
    Random random(2);
    Vocabulary vocabulary;
    while (vocabulary.size() < kWords) {
      vocabulary.add(std::to_string(vocabulary.size()), 10'000'000 / vocabulary.size());
    }
    const NoiseDistribution noise(vocabulary);
    for (WordId& word : negatives) word = noise.draw(random);
    for (WordId& word : words) word = static_cast<WordId>(std::pow(kWords - 1, random.uniform()));
    for (std::uint32_t center = kWindow; windows.size() < kPositions; ++center) {
      const auto reach = static_cast<std::uint32_t>(1 + random.below(kWindow));
      windows.push_back({center - reach, center, center + reach + 1});
    }
  }

  Batch batch(std::size_t index, std::size_t size, std::size_t sets) const {
    index %= kPositions / size;
    return {words, std::span(windows).subspan(index * size, size),
            std::span(negatives).subspan(index * sets * kNegatives, sets * kNegatives), sets};
  }

  std::vector<WordId> words;
  std::vector<WordId> negatives;
  std::vector<ContextWindow> windows;
};

void word2vec_batched_step(benchmark::State& state, Word2vecModel model) {
  Word2vecWeights weights = small_weights();
  const Text text;
  // As in training with this window.
  const std::size_t size = 15;
  const std::size_t sets = model == Word2vecModel::kCbow ? 1 : 2;
  BatchStep step(weights, model, CbowInput::kMean, size);
  std::size_t next = 0;
  for ([[maybe_unused]] auto _ : state) {
    step.take(text.batch(next, size, sets), kAlpha, text.batch(next + 1, size, sets));
    ++next;
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(size));
  // A position's multiply-adds of whole rows: three for each negative and target, two for each of
  // CBOW's inputs. A window has kWindow + 1 words on average.
  const std::size_t rows = model == Word2vecModel::kCbow
                               ? 3 * (kNegatives + 1) + 2 * (kWindow + 1)
                               : 3 * (sets * kNegatives + kWindow + 1) + 1;
  state.counters["FLOP"] = {static_cast<double>(2 * kDimensions * rows * size),
                            benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK_CAPTURE(word2vec_batched_step, cbow, Word2vecModel::kCbow);
BENCHMARK_CAPTURE(word2vec_batched_step, skip, Word2vecModel::kSkipGram);

}  // namespace
}  // namespace pds
