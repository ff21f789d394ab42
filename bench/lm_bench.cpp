// Look-up and scoring. The model and the text are synthetic, unless PDS_BENCH_MODEL names a stored
// model and PDS_BENCH_TEXT a file of held-out tokens, a sentence a line.

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "base/line_reader.hpp"
#include "base/random.hpp"
#include "lm/kneser_ney.hpp"
#include "lm/scoring.hpp"
#include "lm/sentence_scores.hpp"

namespace pds {
namespace {

/// Zipf-distributed words, most of which follow from the word before.
std::vector<std::string> synthetic_sentences(std::uint64_t seed, std::size_t count) {
  constexpr double kWords = 20'000;
  Random random(seed);
  std::vector<std::string> sentences(count);
  for (std::string& sentence : sentences) {
    std::uint64_t word = 0;
    for (std::uint64_t left = 5 + random.below(30); left > 0; --left) {
      const double draw =
          random.below(3) == 0 ? random.uniform() : Random(word, random.below(3)).uniform();
      word = static_cast<std::uint64_t>(std::pow(kWords, draw));
      sentence += std::to_string(word) + ' ';
    }
  }
  return sentences;
}

struct Workload {
  LanguageModel model;
  std::vector<WordId> text;
};

Workload make_workload() {
  const char* model_path = std::getenv("PDS_BENCH_MODEL");
  const char* text_path = std::getenv("PDS_BENCH_TEXT");
  if ((model_path == nullptr) != (text_path == nullptr)) {
    throw Error("set both PDS_BENCH_MODEL and PDS_BENCH_TEXT, or neither");
  }
  Workload workload{
      model_path != nullptr
          ? LanguageModel::load(model_path)
          : estimate_kneser_ney(corpus_from_sentences(synthetic_sentences(1, 200'000)),
                                {.prune = {PruneRule::Kind::kNone}})};
  const auto append = [&](std::string_view sentence) {
    append_sentence(workload.model.vocabulary(), sentence, workload.text);
  };
  if (text_path != nullptr) {
    LineReader lines(text_path);
    for (std::string_view line; lines.next(line);) append(line);
  } else {
    for (const std::string& sentence : synthetic_sentences(2, 20'000)) append(sentence);
  }
  return workload;
}

/// Made once. If that fails, the benchmark is skipped with the reason, and this is null.
const Workload* workload_for(benchmark::State& state) {
  try {
    static const Workload kWorkload = make_workload();
    return &kWorkload;
  } catch (const Error& error) {
    state.SkipWithError(error.what());
    return nullptr;
  }
}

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
