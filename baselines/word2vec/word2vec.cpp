#include "baselines/word2vec/word2vec.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "baselines/word2vec/word2vec_sampling.hpp"
#include "baselines/word2vec/word2vec_step.hpp"

namespace pds {
namespace {

/// The text is learnt in chunks of about this many tokens, in a shuffled order.
constexpr std::size_t kChunkTokens = 4096;

double first_alpha(const Word2vecSettings& settings) {
  return settings.alpha.value_or(settings.model == Word2vecModel::kCbow ? 0.05 : 0.025);
}

/// CBOW takes one step a position, not one a pair, and one pass over a small corpus ends before its
/// words have parted. Such a training starts from larger vectors, holds its rate until near the
/// end, and shares negatives only between positions that lie apart.
bool is_brief(const Word2vecSettings& settings, const Corpus& corpus) {
  constexpr std::size_t kEnoughTokens = 30'000'000;
  return settings.model == Word2vecModel::kCbow && settings.passes == 1 &&
         corpus.tokens().size() < kEnoughTokens;
}

/// The share of the first learning rate that is left when the share `done` of the training is over.
/// It falls linearly, as in the word2vec tool, unless the training is brief.
double share_of_alpha(double done, bool brief) {
  constexpr double kFinalShare = 1e-4;
  return std::max(1 - (brief ? std::pow(done, 8) : done), kFinalShare);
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

struct BatchShape {
  std::size_t positions;
  std::size_t negative_sets;
};

/// How far negatives are shared. Both limits follow the words of a window, about window + 1.
BatchShape batch_shape(const Word2vecSettings& settings) {
  constexpr std::size_t kMostPositions = 3 * kTileRows;
  const std::size_t words = settings.window + 1;
  // A batch moves a weight by all its steps at once, and the steps of too many words overshoot.
  const auto positions_for = [&](std::size_t most_words) {
    return std::clamp<std::size_t>(most_words / words, 1, kMostPositions);
  };
  if (settings.model == Word2vecModel::kCbow) {
    return {settings.input == CbowInput::kMean ? kMostPositions : positions_for(55), 1};
  }
  // The same negatives for more targets than this make rare words' vectors measurably worse.
  constexpr std::size_t kTargetsASet = 3;
  return {positions_for(110), (words + kTargetsASet - 1) / kTargetsASet};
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
  WindowSampler sampler;
  BatchShape shape;
  bool brief;
};

/// One thread's share of the work, on cache lines of its own. All threads write to the same weights
/// without locks (Hogwild): a step touches few rows, and a lost update only adds noise.
class alignas(64) Learner {
 public:
  Learner(const Training& training, Word2vecWeights& weights)
      : training_(training),
        step_(weights, training.settings.model, training.settings.input, training.shape.positions) {
  }

  /// Learns from a chunk, while the share of the training that is done goes from `from` to `to`.
  void learn(std::span<const WordId> chunk, double from, double to, Random random) {
    training_.sampler.draw(chunk, random, text_, drawn_);
    // Adjacent positions have most of their inputs in common. With the same negatives too, a word
    // takes the same noise from each of them.
    constexpr std::size_t kStride = 6;
    deal_windows(drawn_, training_.shape.positions, training_.brief ? kStride : 1, windows_);
    const std::size_t batches =
        (windows_.size() + training_.shape.positions - 1) / training_.shape.positions;
    negatives_.resize(batches * negatives_per_batch());
    for (WordId& word : negatives_) word = training_.noise.draw(random);
    for (std::size_t i = 0; i < batches; ++i) {
      const double done =
          std::lerp(from, to, static_cast<double>(i) / static_cast<double>(batches));
      const double alpha = first_alpha(training_.settings) * share_of_alpha(done, training_.brief);
      step_.take(batch(i), static_cast<float>(alpha), i + 1 < batches ? batch(i + 1) : Batch());
    }
  }

 private:
  std::size_t negatives_per_batch() const {
    return training_.shape.negative_sets * training_.settings.negatives;
  }

  Batch batch(std::size_t index) const {
    const auto rest = std::span(windows_).subspan(index * training_.shape.positions);
    const std::size_t negatives = negatives_per_batch();
    return {text_, rest.first(std::min(rest.size(), training_.shape.positions)),
            std::span(negatives_).subspan(index * negatives, negatives),
            training_.shape.negative_sets};
  }

  const Training& training_;
  BatchStep step_;
  std::vector<WordId> text_;
  std::vector<ContextWindow> drawn_;
  std::vector<ContextWindow> windows_;  ///< Batch after batch.
  std::vector<WordId> negatives_;
};

/// Random inputs, and outputs of 0. The inputs are tiny, as in the word2vec tool, or for a brief
/// training have a length of about 1.
Word2vecWeights initial_weights(std::size_t words, const Training& training, Random& random) {
  const Word2vecSettings& settings = training.settings;
  const auto dimensions = static_cast<std::size_t>(settings.dimensions);
  // A uniform number from -0.5 to 0.5 has a variance of 1/12.
  const double divisor =
      training.brief ? std::sqrt(settings.dimensions / 12.0) : settings.dimensions;
  Word2vecWeights weights(words, dimensions);
  for (std::size_t word = 0; word < words; ++word) {
    std::generate_n(weights.input[word], dimensions,
                    [&] { return static_cast<float>((random.uniform() - 0.5) / divisor); });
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
  if (!std::ranges::all_of(values, [](float value) { return std::abs(value) < 100; })) {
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
                          WindowSampler(corpus, settings.sample, settings.window),
                          batch_shape(settings), is_brief(settings, corpus)};
  Random random(settings.seed);
  Word2vecWeights weights = initial_weights(vocabulary.size(), training, random);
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
    for (std::size_t i = chunks.size(); i > 1; --i) {
      std::swap(chunks[i - 1], chunks[random.below(i)]);
    }
    parallel_for(chunks.size(), runtime.threads, [&](std::size_t chunk, int worker) {
      const std::size_t done = before + chunk;
      // A chunk's draws and learning rate follow from its number, whichever thread takes it.
      learners[worker].learn(chunks[chunk], share(done), share(done + 1),
                             Random(settings.seed, done + 1));
      progress.advance(chunks[chunk].size());
    });
  }
  return embeddings_of(weights.input, vocabulary, settings);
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
