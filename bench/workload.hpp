#pragma once

#include <benchmark/benchmark.h>

#include <vector>

#include "lm/ngram/language_model.hpp"

namespace pds {

/// A model and held-out text. They are synthetic, unless PDS_BENCH_MODEL names a stored model and
/// PDS_BENCH_TEXT a file of tokens, a sentence a line.
struct Workload {
  LanguageModel model;
  std::vector<WordId> text;
};

/// Made once. If that fails, the benchmark is skipped with the reason, and this is null.
const Workload* workload_for(benchmark::State& state);

}  // namespace pds
