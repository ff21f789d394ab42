#include "lm/estimation/memory_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/budget.hpp"
#include "lm/estimation/context_part.hpp"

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

std::vector<WordRange> plan_parts(const Vocabulary& vocabulary, int order, int threads) {
  const std::uint64_t tokens = vocabulary.total();
  const std::uint64_t fixed = tokens * sizeof(WordId) + fixed_counting_bytes(vocabulary, threads);
  const std::uint64_t affordable = (std::max(spare_memory(), fixed) - fixed) / kCountingBytes;
  const std::uint64_t most =
      std::min(usual_part_size(tokens), std::max(affordable, highest_count(vocabulary)));
  std::vector<WordRange> parts;
  std::uint64_t taken = 0;
  for (WordId word = 0; word < vocabulary.size() && order > 1; ++word) {
    if (parts.empty() || taken + vocabulary.count(word) > most) {
      parts.push_back({word, word});
      taken = 0;
    }
    taken += vocabulary.count(word);
    ++parts.back().end;
  }
  return parts;
}

KneserNeyMemory forecast_kneser_ney_memory(const Vocabulary& vocabulary,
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
  const std::uint64_t tokens = vocabulary.total();
  const auto all = static_cast<double>(std::max<std::uint64_t>(tokens, 1));
  const auto words = static_cast<double>(vocabulary.size());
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
  const std::uint64_t least =
      fixed_counting_bytes(vocabulary, 2) + kCountingBytes * highest_count(vocabulary);
  return {static_cast<std::uint64_t>(peak), least, static_cast<std::uint64_t>(model),
          static_cast<std::uint64_t>(ngrams), static_cast<std::uint64_t>(largest)};
}

std::uint64_t forecast_counting_share(const Vocabulary& vocabulary,
                                      const KneserNeySettings& settings, int shares) {
  const std::uint64_t tokens = vocabulary.total() / shares + highest_count(vocabulary);
  const std::uint64_t each = kCountingBytes + sizeof(TalliedNgram) * (settings.order - 1);
  return std::min(fixed_counting_bytes(vocabulary, 2) + each * tokens,
                  forecast_kneser_ney_memory(vocabulary, settings).peak);
}

}  // namespace pds
