#include "baselines/word2vec.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "baselines/word2vec_sampling.hpp"
#include "baselines/word2vec_step.hpp"

namespace pds {
namespace {

/// The text is learnt in chunks of about this many tokens, in a shuffled order.
constexpr std::size_t kChunkTokens = 4096;
/// The learning rate falls linearly, to this share of alpha.
constexpr double kFinalAlphaShare = 1e-4;

double first_alpha(const Word2vecSettings& settings) {
  return settings.alpha.value_or(settings.model == Word2vecModel::kCbow ? 0.05 : 0.025);
}

void check(const Word2vecSettings& settings) {
  const auto check_range = [](std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw Error("word2vec's {} must be from {} to {}, not {}", name, least, most, value);
    }
  };
  check_range("window", settings.window, 1, Word2vecSettings::kMaxWindow);
  check_range("dimensions", settings.dimensions, 1, Embeddings::kMaxDimensions);
  check_range("negatives", settings.negatives, 1, Word2vecSettings::kMaxNegatives);
  check_range("passes", settings.passes, 1, Word2vecSettings::kMaxPasses);
  check_range("sample", settings.sample, 0, 1);
  check_range("alpha", first_alpha(settings), 0, 1);
}

/// How many positions share their negatives.
std::size_t batch_size(const Word2vecSettings& settings) {
  (void)settings;
  return 12;
}

/// Chunks start with a sentence, unless one sentence fills a whole chunk.
std::vector<std::span<const WordId>> cut_into_chunks(std::span<const WordId> tokens) {
  std::vector<std::span<const WordId>> chunks;
  while (tokens.size() > 2 * kChunkTokens) {
    const auto stretch = tokens.subspan(kChunkTokens, kChunkTokens);
    const auto end = std::ranges::find(stretch, kSentenceStart);
    chunks.emplace_back(tokens.data(), std::to_address(end));
    tokens = tokens.subspan(chunks.back().size());
  }
  chunks.push_back(tokens);
  return chunks;
}

/// What all threads read.
struct Training {
  const Word2vecSettings& settings;
  NoiseDistribution noise;
  std::vector<float> keep;
  std::size_t batch_size;
};

/// One thread's share of the work. Each batch waits until the next is drawn, so that its step can
/// fetch the next one's rows.
class alignas(64) Learner {
 public:
  Learner(const Training& training, Word2vecWeights& weights)
      : training_(training), step_(weights, training.settings.input, training.batch_size) {}

  /// Learns from a chunk, while the share of the training that is done goes from `from` to `to`.
  void learn(std::span<const WordId> chunk, double from, double to, Random random) {
    const Word2vecSettings& settings = training_.settings;
    for (auto token = chunk.begin(); token != chunk.end();) {
      const double done = std::lerp(
          from, to, static_cast<double>(token - chunk.begin()) / static_cast<double>(chunk.size()));
      alpha_ = static_cast<float>(first_alpha(settings) * std::max(1 - done, kFinalAlphaShare));
      sentence_.clear();
      for (; token != chunk.end() && *token != kSentenceEnd; ++token) {
        if (*token != kSentenceStart && random.uniform() < training_.keep[*token]) {
          sentence_.push_back(*token);
        }
      }
      if (token != chunk.end()) ++token;
      if (sentence_.size() < 2) continue;
      for (std::size_t position = 0; position < sentence_.size(); ++position) {
        next_.add(settings.model, sentence_, position, 1 + random.below(settings.window));
        if (next_.size() == training_.batch_size) advance(random);
      }
    }
    while (next_.size() + waiting_.size() > 0) advance(random);
  }

 private:
  void advance(Random& random) {
    for (int i = 0; i < training_.settings.negatives; ++i) {
      next_.negatives.push_back(training_.noise.draw(random));
    }
    if (waiting_.size() > 0) step_.take(waiting_, alpha_, next_);
    std::swap(waiting_, next_);
    next_.clear();
  }

  const Training& training_;
  BatchStep step_;
  std::vector<WordId> sentence_;  ///< The tokens that subsampling kept.
  Batch waiting_, next_;
  float alpha_ = 0;
};

Word2vecWeights initial_weights(std::size_t words, std::size_t dimensions, Random& random) {
  Word2vecWeights weights(words, dimensions);
  for (std::size_t word = 0; word < words; ++word) {
    std::generate_n(weights.input[word], dimensions, [&] {
      return static_cast<float>((random.uniform() - 0.5) / static_cast<double>(dimensions));
    });
  }
  return weights;
}

Embeddings embeddings_of(const DenseRows& rows, const Vocabulary& vocabulary,
                         const Word2vecSettings& settings) {
  const auto dimensions = static_cast<std::size_t>(settings.dimensions);
  std::vector<std::string> keys;
  BigVector<float> values(vocabulary.size() * dimensions);
  for (WordId word = 0; word < vocabulary.size(); ++word) {
    if (word == kSentenceStart || word == kSentenceEnd || vocabulary.count(word) == 0) continue;
    std::copy_n(rows[word], dimensions, values.data() + keys.size() * dimensions);
    keys.push_back(vocabulary.token(word));
  }
  values.resize(keys.size() * dimensions);
  // A sound training leaves every weight below about 10.
  if (!std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e4F; })) {
    throw Error("word2vec's training diverged; set alpha below {}", first_alpha(settings));
  }
  return {std::move(keys), dimensions, std::move(values)};
}

}  // namespace

Embeddings train_word2vec(const Corpus& corpus, const Word2vecSettings& settings,
                          const Runtime& runtime) {
  check(settings);
  const Vocabulary& vocabulary = corpus.vocabulary();
  const Training training{settings, NoiseDistribution(vocabulary),
                          keep_probabilities(corpus, settings.sample), batch_size(settings)};
  Random random(settings.seed);
  Word2vecWeights weights = initial_weights(vocabulary.size(), settings.dimensions, random);
  std::vector<Learner> learners;
  learners.reserve(runtime.threads);
  for (int i = 0; i < runtime.threads; ++i) learners.emplace_back(training, weights);

  auto chunks = cut_into_chunks(corpus.tokens());
  const std::size_t total = chunks.size() * settings.passes;
  const auto share = [&](std::size_t done) {
    return static_cast<double>(done) / static_cast<double>(total);
  };
  Progress progress(runtime,
                    settings.model == Word2vecModel::kCbow ? "training CBOW" : "training skip-gram",
                    corpus.tokens().size() * settings.passes);
  for (std::size_t before = 0; before < total; before += chunks.size()) {
    for (std::size_t i = chunks.size(); i > 1; --i)
      std::swap(chunks[i - 1], chunks[random.below(i)]);
    parallel_for(chunks.size(), runtime.threads, [&](std::size_t chunk, int worker) {
      const std::size_t done = before + chunk;
      learners[worker].learn(chunks[chunk], share(done), share(done + 1),
                             Random(settings.seed, done + 1));
      progress.advance(chunks[chunk].size());
    });
  }
  return embeddings_of(weights.input, vocabulary, settings);
}

Similarities word2vec_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                                   const Word2vecSettings& settings, const Runtime& runtime) {
  return cosine_similarities(train_word2vec(corpus, settings, runtime), corpus.vocabulary(),
                             targets);
}

std::uint64_t word2vec_memory_estimate(const Vocabulary& vocabulary,
                                       std::span<const TargetSet> targets,
                                       const Word2vecSettings& settings) {
  // First the two weight matrices and the embeddings, then those and the targets' unit vectors.
  std::uint64_t unit_vectors = 0;
  for (const TargetSet& set : targets) unit_vectors += set.size();
  const std::uint64_t rows = vocabulary.size() + std::max(2 * vocabulary.size(), unit_vectors);
  return rows * DenseRows::padded(settings.dimensions) * sizeof(float);
}

}  // namespace pds
