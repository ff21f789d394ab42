#include "lm/estimation/memory_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/estimation/ngram_counter.hpp"

namespace pds {
namespace {

struct LevelSize {
  double occurrences = 0;
  double distinct = 0;
  double kept = 0;
};
/// By length, from 1. The elements below and above the model's lengths stay 0.
using LevelSizes = std::array<LevelSize, kMaxOrder + 2>;

/// Follows the estimator's arrays from step to step, and takes the largest of the four moments of a
/// round, so it must change when they do. Positions, words and counts take 4 bytes each. A node of
/// a PlainLevel takes 16, or 8 on the top order.
KneserNeyMemory plan_memory(const LevelSizes& sizes, int order, int threads) {
  constexpr double kNgram = sizeof(CountedNgram);
  constexpr double kProbabilityBits = 28;
  constexpr double kChildAndBackoffBits = 30;
  constexpr double kMargin = 1.03;
  constexpr double kBytesForEachWord = 120;  // The model's vocabulary, and the unigrams' counts.
  const auto words = static_cast<std::uint64_t>(sizes[1].distinct);
  const auto tokens = static_cast<std::uint64_t>(sizes[1].occurrences);
  const auto packed = [&](int length) {
    const double bits = static_cast<double>(std::bit_width(words)) + kProbabilityBits +
                        (length < order ? kChildAndBackoffBits : 0);
    return sizes[length].kept * bits / 8;
  };

  double model = 0;
  double peak = 0;
  double ngrams = 0;
  for (int length = 1; length <= order; ++length) {
    const auto [occurrences, distinct, kept] = sizes[length];
    const double left_words = length < order ? 4 * occurrences : 0;
    const double extensions = length < order ? 4 * distinct : 0;
    const double positions_kept = length + 1 < order ? 4 * occurrences : 0;
    const double next_level = kNgram * sizes[length + 1].distinct +
                              (length + 1 < order ? 4 * sizes[length + 1].occurrences : 0);
    const double waiting = 16 * sizes[length - 1].kept;
    const double held = model + kNgram * distinct;
    const double counting = held + waiting + 2 * left_words + extensions;
    const double packing = held + waiting + left_words + positions_kept + packed(length - 1);
    const double dealing = held + packed(length - 1) + left_words + positions_kept + next_level;
    const double retiring = held + packed(length - 1) + next_level +
                            (length < order ? 16 * kept : 8 * kept + packed(length));
    peak = std::max({peak, counting, packing, dealing, retiring});
    model += packed(length - 1);
    ngrams += kept;
  }
  model += packed(order);
  // Each thread numbers back-offs in a table of its own, and huge pages round every array up.
  const double slack = std::min(peak, 16e6 * (threads + 2)) + 2e6;
  peak = kMargin * peak + slack + kBytesForEachWord * sizes[1].distinct;
  return {static_cast<std::uint64_t>(peak) + NgramCounter::table_bytes(tokens, words, threads),
          static_cast<std::uint64_t>(model), static_cast<std::uint64_t>(ngrams)};
}

/// As if no n-gram were repeated, and yet none were pruned.
LevelSizes largest_sizes(const Corpus& corpus, int order) {
  const auto tokens = static_cast<double>(corpus.tokens().size());
  const auto words = static_cast<double>(corpus.vocabulary().size());
  LevelSizes sizes{};
  std::fill_n(sizes.begin() + 1, order, LevelSize{tokens, tokens, tokens});
  sizes[1] = {tokens, words, words};
  return sizes;
}

/// From the exact counts of the n-grams whose hash falls in a small range: right to about 1%.
/// Sampling by hash takes all of an n-gram's occurrences or none, so distinct n-grams and their
/// counts scale up without bias, which a sample of positions would not give.
LevelSizes sampled_sizes(const Corpus& corpus, const KneserNeySettings& settings,
                         const Runtime& runtime) {
  struct Sample {
    std::array<std::unordered_map<std::uint64_t, std::uint32_t>, kMaxOrder + 1> counts;
    std::array<std::uint64_t, kMaxOrder + 1> longest{};  ///< Positions, by their longest n-gram.
  };
  const std::span<const WordId> tokens = corpus.tokens();
  const std::uint64_t one_in = std::bit_ceil((tokens.size() >> 15) + 1);
  std::vector<Sample> samples(runtime.threads);
  Progress progress(runtime, "Sizing the language model", tokens.size());
  parallel_blocks(tokens.size(), 1 << 20, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int worker) {
                    Sample& sample = samples[worker];
                    for (std::size_t at = begin; at < end; ++at) {
                      std::uint64_t hash = mix_bits(tokens[at] + 1);
                      int length = 1;
                      while (length < settings.order && tokens[at + length - 1] != kSentenceEnd) {
                        hash = (std::rotl(hash, 29) + tokens[at + length++]) * 0x9e3779b97f4a7c15;
                        if (((hash >> 40) & (one_in - 1)) == 0) ++sample.counts[length][hash];
                      }
                      ++sample.longest[length];
                    }
                    progress.advance(end - begin);
                  });

  LevelSizes sizes = largest_sizes(corpus, 1);
  for (int length = settings.order; length > 1; --length) {
    LevelSize& size = sizes[length];
    size.occurrences = sizes[length + 1].occurrences;
    std::unordered_map<std::uint64_t, std::uint32_t> counts;
    for (const Sample& sample : samples) {
      size.occurrences += static_cast<double>(sample.longest[length]);
      for (const auto& [hash, count] : sample.counts[length]) counts[hash] += count;
    }
    const std::uint32_t threshold = settings.prune.threshold(length, settings.order);
    size.distinct = static_cast<double>(one_in * counts.size());
    for (const auto& [hash, count] : counts) {
      if (count > threshold) size.kept += static_cast<double>(one_in);
    }
  }
  return sizes;
}

}  // namespace

void require_memory_to_estimate(const Corpus& corpus, const KneserNeySettings& settings,
                                const Runtime& runtime) {
  const auto peak_for = [&](const LevelSizes& sizes) {
    return plan_memory(sizes, settings.order, runtime.threads).peak;
  };
  // The sample costs a pass over the corpus, so it is taken only if the worst case does not fit.
  if (peak_for(largest_sizes(corpus, settings.order)) <= spare_memory(runtime)) return;
  require_memory(runtime, fmt::format("a language model of order {}", settings.order),
                 peak_for(sampled_sizes(corpus, settings, {runtime.threads, 0, runtime.observer})),
                 "use a lower order or a smaller corpus");
}

KneserNeyMemory forecast_kneser_ney_memory(std::uint64_t tokens,
                                           const KneserNeySettings& settings) {
  // Of the occurrences of each length in 125M tokens of lemmatised English, the share that are the
  // first of their n-gram, and how that share falls with the size of the corpus.
  constexpr std::array kNewShare = {0.0, 0.0, 0.054, 0.29, 0.60, 0.81, 0.90, 0.94};
  constexpr std::array kExponent = {0.0, 0.0, 0.40, 0.22, 0.11, 0.05, 0.03, 0.02};
  constexpr double kSentenceLength = 25;
  constexpr double kRepeatedShare = 0.08;
  settings.check();
  const auto all = static_cast<double>(std::max<std::uint64_t>(tokens, 1));
  // Heaps' law.
  const double words = std::min(all, 3 * std::sqrt(all));
  LevelSizes sizes{};
  sizes[1] = {all, words, words};
  for (int length = 2; length <= settings.order; ++length) {
    const std::size_t row = std::min<std::size_t>(length, kNewShare.size() - 1);
    LevelSize& size = sizes[length];
    size.occurrences = all * std::max(1 - (length - 1) / kSentenceLength, 0.5);
    size.distinct =
        size.occurrences * std::min(1.0, kNewShare[row] * std::pow(125e6 / all, kExponent[row]));
    size.kept = settings.prune.threshold(length, settings.order) == 0
                    ? size.distinct
                    : std::min(size.distinct, kRepeatedShare * size.occurrences);
  }
  return plan_memory(sizes, settings.order, 2);
}

}  // namespace pds
