// The hot loop of IFV and CFV: cosines over features that many targets have.

#include <benchmark/benchmark.h>

#include <numeric>
#include <vector>

#include "base/random.hpp"
#include "baselines/ppmi/sparse_cosine.hpp"

namespace pds {
namespace {

void cosine_of_common_features(benchmark::State& state) {
  constexpr std::uint32_t kTargets = 9000;
  constexpr int kFeatures = 4000;
  constexpr std::size_t kRows = 256;
  Random random(1);
  std::vector<FeatureColumns> parts(1, FeatureColumns(kTargets));
  double entries = 0;
  for (int feature = 0; feature < kFeatures; ++feature) {
    std::vector<SparseEntry> weights;
    for (std::uint32_t target = 0; target < kTargets; ++target) {
      if (random.below(5) == 0) weights.push_back({target, 1});
    }
    parts.front().add(weights);
    entries += static_cast<double>(weights.size());
  }
  const auto similarity = sparse_cosine(std::move(parts), 1);
  std::vector<TargetIndex> rows(kRows);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<float> scores(kRows * kTargets);
  for ([[maybe_unused]] auto iteration : state) similarity->score_rows(rows, scores);
  state.counters["FLOP"] = {2 * entries * kRows, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(cosine_of_common_features)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pds
