// A whole method, from the stored corpus PDS_BENCH_CORPUS to every score of WordNet's verbs and
// nouns. PDS_BENCH_METHOD is its type and settings ("ifv window=2"), and PDS_BENCH_THREADS the
// threads. Without a corpus the case does not exist.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <ctime>
#include <mutex>
#include <numeric>

#include "base/huge_pages.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "corpus/store/corpus_file.hpp"
#include "eval/wordnet/targets.hpp"
#include "eval/wordnet/wordnet.hpp"
#include "methods/registry.hpp"

namespace pds {
namespace {

std::string_view variable(const char* name, std::string_view fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

/// Counts the process's CPU time towards the stage that started last, as the counter "cpu STAGE".
class StageClock final : public Observer {
 public:
  explicit StageClock(benchmark::UserCounters& counters) : counters_(counters) {}

  void progress(std::string_view stage, std::uint64_t done, std::uint64_t /*total*/) override {
    if (done == 0) start(stage);
  }
  void start(std::string_view stage) {
    const std::scoped_lock lock(mutex_);
    const std::clock_t now = std::clock();
    counters_["cpu " + stage_].value += static_cast<double>(now - since_) / CLOCKS_PER_SEC;
    since_ = now;
    stage_ = stage;
  }

 private:
  benchmark::UserCounters& counters_;
  std::mutex mutex_;
  std::string stage_ = "loading";
  std::clock_t since_ = std::clock();
};

void read_every_score(const Similarity& similarity, int threads) {
  constexpr std::size_t kRows = 256;
  std::vector<TargetIndex> rows(similarity.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<BigVector<float>> scores(threads, BigVector<float>(kRows * rows.size(), 0.0F));
  parallel_blocks(rows.size(), kRows, threads, [&](auto begin, auto end, int worker) {
    similarity.score_rows(std::span(rows).subspan(begin, end - begin),
                          std::span(scores[worker]).first((end - begin) * rows.size()));
  });
}

double count_contexts(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                      std::uint64_t most) {
  std::uint64_t contexts = 0;
  for (const TargetSet& set : targets) {
    for (const WordId word : set.words) contexts += std::min(vocabulary.count(word), most);
  }
  return static_cast<double>(contexts);
}

void whole_method(benchmark::State& state) {
  const auto words = split_words(variable("PDS_BENCH_METHOD", "pds"));
  std::vector<Setting> settings;
  for (std::size_t i = 1; i < words.size(); ++i) settings.push_back(Setting::parse(words[i]));
  const auto method = make_method(std::string(words.at(0)), SettingsReader(settings));
  const int threads =
      parse_number<int>(variable("PDS_BENCH_THREADS", "")).value_or(available_threads());

  for ([[maybe_unused]] auto iteration : state) {
    const PageReuse as_in_a_run;
    StageClock clock(state.counters);
    const Runtime runtime{threads, 0, &clock};
    const Corpus corpus = load_corpus(variable("PDS_BENCH_CORPUS", ""), {threads});
    std::vector<TargetSet> targets;
    for (const Pos pos : {Pos::kVerb, Pos::kNoun}) {
      const WordNet wordnet(wordnet_file(default_wordnet_folder(), pos));
      targets.push_back(select_targets(corpus.vocabulary(), pos, &wordnet));
    }
    StageCache no_cache;
    const Similarities similarities = method.method->compute({corpus, targets, runtime, no_cache});
    clock.start("reading scores");
    for (const auto& similarity : similarities) read_every_score(*similarity, threads);
    clock.start("");
    for (const auto& [key, value] : method.settings) {
      if (key != "contexts") continue;
      state.counters[key] = count_contexts(corpus.vocabulary(), targets, std::stoull(value));
    }
  }
}

const bool kRegistered =
    std::getenv("PDS_BENCH_CORPUS") != nullptr &&
    benchmark::RegisterBenchmark("whole_method", whole_method)->Iterations(1)->UseRealTime();

}  // namespace
}  // namespace pds
