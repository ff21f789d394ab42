// Look-up and scoring.

#include <numeric>
#include <vector>

#include "bench/workload.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/scoring.hpp"

namespace pds {
namespace {

/// The text's n-grams of one length that the model has, or else those of which it has only the
/// prefix, each looked up from the root.
void lm_find(benchmark::State& state, bool stored) {
  const Workload* workload = workload_for(state);
  if (workload == nullptr) return;
  const auto& [model, text] = *workload;
  const auto length = static_cast<std::size_t>(state.range(0));
  std::vector<std::span<const WordId>> queries;
  for (std::size_t at = 0; at + length <= text.size(); ++at) {
    const auto ngram = std::span(text).subspan(at, length);
    if (ngram.back() != kSentenceStart && model.find(ngram.first(length - 1)) != kNoNode &&
        (model.find(ngram) != kNoNode) == stored) {
      queries.push_back(ngram);
    }
  }
  if (queries.empty()) return state.SkipWithError("the text has no such n-gram");
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(model.find(queries[next]));
    next = next + 1 < queries.size() ? next + 1 : 0;
  }
}
BENCHMARK_CAPTURE(lm_find, hit, true)->DenseRange(2, 5);
BENCHMARK_CAPTURE(lm_find, miss, false)->DenseRange(2, 5);

double word_by_word(const Workload& workload) {
  WordScorer scorer(workload.model);
  double sum = 0;
  for (const WordId word : workload.text) {
    if (word == kSentenceStart) {
      scorer.start_sentence();
    } else {
      sum += scorer.score(word);
    }
  }
  return sum;
}

double batched(const Workload& workload) {
  BigVector<float> scores(workload.text.size());
  score_tokens(workload.model, workload.text, scores);
  return std::accumulate(scores.begin(), scores.end(), 0.0);
}

/// An iteration scores the whole text; an item is a word or </s>.
void lm_score(benchmark::State& state, double (*score)(const Workload&)) {
  const Workload* workload = workload_for(state);
  if (workload == nullptr) return;
  double sum = 0;
  for ([[maybe_unused]] auto iteration : state) sum = score(*workload);
  const auto queries =
      std::ssize(workload->text) - std::ranges::count(workload->text, kSentenceStart);
  state.SetItemsProcessed(state.iterations() * queries);
  state.counters["log10"] = sum;
}
BENCHMARK_CAPTURE(lm_score, word_by_word, word_by_word)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, batched, batched)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pds
