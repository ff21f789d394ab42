#include "bench/workload.hpp"

#include <cmath>
#include <cstdlib>
#include <string>

#include "base/io/line_reader.hpp"
#include "base/random.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/sentence_scores.hpp"

namespace pds {
namespace {

/// Zipf-distributed words, most of which follow from the word before.
std::vector<std::string> synthetic_sentences(std::uint64_t seed, std::size_t count) {
  constexpr double kVocabularyWords = 20'000;
  Random random(seed);
  std::vector<std::string> sentences(count);
  for (std::string& sentence : sentences) {
    std::uint64_t word = 0;
    for (std::uint64_t left = 5 + random.below(30); left > 0; --left) {
      const double draw =
          random.below(3) == 0 ? random.uniform() : Random(word, random.below(3)).uniform();
      word = static_cast<std::uint64_t>(std::pow(kVocabularyWords, draw));
      sentence += std::to_string(word) + ' ';
    }
  }
  return sentences;
}

Workload make_workload() {
  const char* model_path = std::getenv("PDS_BENCH_MODEL");
  const char* text_path = std::getenv("PDS_BENCH_TEXT");
  if ((model_path == nullptr) != (text_path == nullptr)) {
    throw Error("set both PDS_BENCH_MODEL and PDS_BENCH_TEXT, or neither");
  }
  Workload workload{
      model_path != nullptr
          ? StoredModel(model_path).plain({})
          : estimate_kneser_ney(corpus_from_sentences(synthetic_sentences(1, 200'000)),
                                {.prune = {PruneRule::Kind::kNone}})};
  workload.model.copy_to_huge_pages();  // As `pds lm score` does for a long text.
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

}  // namespace

const Workload* workload_for(benchmark::State& state) {
  try {
    static const Workload kWorkload = make_workload();
    return &kWorkload;
  } catch (const Error& error) {
    state.SkipWithError(error.what());
    return nullptr;
  }
}

}  // namespace pds
