#include "lm/estimation/memory_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "lm/estimation/context_part.hpp"
#include "lm/estimation/kneser_ney.hpp"

namespace pds {
namespace {

/// The most that the counter holds for an occurrence: its n-gram and its position at two lengths,
/// and the word on its left.
constexpr std::uint64_t kCountingBytes = 2 * (sizeof(CountedNgram) + sizeof(Position)) + 4;

/// Each part costs a reading of the corpus, so there are few even if memory is ample.
std::uint64_t usual_part_size(std::uint64_t tokens) {
  return std::max<std::uint64_t>(tokens / 4 + tokens / 32, 1 << 22);
}

/// For a part, beside its occurrences.
std::uint64_t fixed_counting_bytes(const Vocabulary& vocabulary, int threads) {
  constexpr std::uint64_t kBytesForEachWord = 120;  // The model's vocabulary, and the unigrams.
  return NgramCounter::table_bytes(vocabulary, threads) + kBytesForEachWord * vocabulary.size();
}

std::uint64_t highest_count(const Vocabulary& vocabulary) {
  std::uint64_t most = 0;
  for (WordId word = 0; word < vocabulary.size(); ++word)
    most = std::max(most, vocabulary.count(word));
  return most;
}

}  // namespace

std::uint64_t least_counting_bytes(const Vocabulary& vocabulary, int threads) {
  return fixed_counting_bytes(vocabulary, threads) + kCountingBytes * highest_count(vocabulary);
}

EstimationPlan plan_estimation(const Corpus& corpus, const KneserNeySettings& settings,
                               const Runtime& runtime) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  const std::uint64_t tokens = corpus.tokens().size();
  const std::string work = fmt::format("a language model of order {}", settings.order);
  const KneserNeyMemory forecast = forecast_kneser_ney_memory(tokens, settings);
  const std::uint64_t text = corpus.tokens().size_bytes();
  const std::uint64_t least = text + least_counting_bytes(vocabulary, runtime.threads);
  require_memory(work, least, "use a smaller corpus");
  const std::uint64_t spare = std::max(spare_memory(), least);
  require_scratch(work, forecast.peak);

  EstimationPlan plan;
  const std::uint64_t most =
      std::min(usual_part_size(tokens),
               (spare - text - fixed_counting_bytes(vocabulary, runtime.threads)) / kCountingBytes);
  std::uint64_t taken = 0;
  for (WordId word = 0; word < vocabulary.size() && settings.order > 1; ++word) {
    if (plan.parts.empty() || taken + vocabulary.count(word) > most) {
      plan.parts.push_back({word, word});
      taken = 0;
    }
    taken += vocabulary.count(word);
    ++plan.parts.back().end;
  }
  return plan;
}

KneserNeyMemory forecast_kneser_ney_memory(std::uint64_t tokens,
                                           const KneserNeySettings& settings) {
  // Of the occurrences of each length in 125M tokens of lemmatised English, the share that are the
  // first of their n-gram, and how that share falls with the size of the corpus.
  constexpr std::array kNewShare = {0.0, 0.0, 0.054, 0.29, 0.60, 0.81, 0.90, 0.94};
  constexpr std::array kExponent = {0.0, 0.0, 0.40, 0.22, 0.11, 0.05, 0.03, 0.02};
  constexpr double kSentenceLength = 25;
  constexpr double kRepeatedShare = 0.08;
  constexpr double kProbabilityBits = 28;
  constexpr double kChildAndBackoffBits = 30;
  constexpr double kPlainNodeBytes = 16;
  settings.check();
  const auto all = static_cast<double>(std::max<std::uint64_t>(tokens, 1));
  // Heaps' law.
  const double words = std::min(all, 3 * std::sqrt(all));
  double ngrams = words;
  double tallied = 0;
  double model = 0;
  double largest = words;
  for (double shorter = words, length = 2; length <= settings.order; ++length) {
    const auto row = std::min(static_cast<std::size_t>(length), kNewShare.size() - 1);
    const double occurrences = all * std::max(1 - (length - 1) / kSentenceLength, 0.5);
    const double distinct =
        occurrences * std::min(1.0, kNewShare[row] * std::pow(125e6 / all, kExponent[row]));
    const bool is_pruned = settings.prune.threshold(static_cast<int>(length), settings.order) > 0;
    const double kept = is_pruned ? std::min(distinct, kRepeatedShare * occurrences) : distinct;
    tallied += sizeof(TalliedNgram) * (kept + (is_pruned ? shorter : 0));
    model += kept *
             (std::log2(words) + kProbabilityBits +
              (length < settings.order ? kChildAndBackoffBits : 0)) /
             8;
    ngrams += kept;
    largest = std::max(largest, kept);
    shorter = kept;
  }
  const auto counting =
      static_cast<double>(kCountingBytes * std::min(tokens, usual_part_size(tokens)));
  const double peak = tallied + std::max(counting, kPlainNodeBytes * largest) + 200 * words + 2e6;
  return {static_cast<std::uint64_t>(peak), static_cast<std::uint64_t>(model),
          static_cast<std::uint64_t>(ngrams), static_cast<std::uint64_t>(largest)};
}

}  // namespace pds
