// Look-up and scoring.

#include <cstdlib>
#include <numeric>
#include <vector>

#include "bench/workload.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/dense_conversion.hpp"
#include "lm/ngram/dense_scoring.hpp"
#include "lm/ngram/scoring.hpp"
#include "lm/ngram/stored_model.hpp"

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

/// The workload's model in the dense layout: as its file has it, or else packed here.
const DenseModel& dense_model_of(const Workload& workload) {
  static const DenseModel kModel = [&] {
    const char* path = std::getenv("PDS_BENCH_MODEL");
    const StoredModel stored = path != nullptr ? StoredModel(path) : StoredModel(workload.model);
    DenseModel model =
        stored.dense() != nullptr ? *stored.dense() : pack_densely(workload.model, {});
    model.copy_to_huge_pages();
    return model;
  }();
  return kModel;
}

template <class Scorer>
double sum_word_by_word(Scorer scorer, std::span<const WordId> text) {
  double sum = 0;
  for (const WordId word : text) {
    if (word == kSentenceStart) {
      scorer.start_sentence();
    } else {
      sum += scorer.score(word);
    }
  }
  return sum;
}

template <class Model>
double sum_batched(const Model& model, std::span<const WordId> text) {
  BigVector<float> scores(text.size());
  score_tokens(model, text, scores);
  return std::accumulate(scores.begin(), scores.end(), 0.0);
}

double plain_word_by_word(const Workload& workload) {
  return sum_word_by_word(WordScorer(workload.model), workload.text);
}
double plain_batched(const Workload& workload) {
  return sum_batched(workload.model, workload.text);
}
double dense_word_by_word(const Workload& workload) {
  return sum_word_by_word(DenseWordScorer(dense_model_of(workload)), workload.text);
}
double dense_batched(const Workload& workload) {
  return sum_batched(dense_model_of(workload), workload.text);
}

/// An iteration scores the whole text; an item is a word or </s>.
void lm_score(benchmark::State& state, double (*score)(const Workload&)) {
  const Workload* workload = workload_for(state);
  if (workload == nullptr) return;
  double sum = score(*workload);  // Makes the dense model before the clock starts.
  for ([[maybe_unused]] auto iteration : state) sum = score(*workload);
  const auto queries =
      std::ssize(workload->text) - std::ranges::count(workload->text, kSentenceStart);
  state.SetItemsProcessed(state.iterations() * queries);
  state.counters["log10"] = sum;
}
BENCHMARK_CAPTURE(lm_score, dense_word_by_word, dense_word_by_word)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, dense_batched, dense_batched)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, plain_word_by_word, plain_word_by_word)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, plain_batched, plain_batched)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pds
