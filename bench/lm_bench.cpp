// Scoring text, in both layouts of a model.

#include <algorithm>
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
BENCHMARK_CAPTURE(lm_score, dense_batched, dense_batched)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, plain_word_by_word, plain_word_by_word)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lm_score, plain_batched, plain_batched)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pds
