// The limits of one core, which docs/performance.md holds the hot loops against.

#include <benchmark/benchmark.h>

#include <cstring>
#include <numeric>

#include "base/memory.hpp"
#include "base/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/machine_bench.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Multiply-adds in registers, in enough chains that none waits for its own result.
void multiply_add(benchmark::State& state) {
  constexpr int kChains = 12;
  constexpr int kSteps = 1000;
  const hn::ScalableTag<float> d;
  float half = 0.5F;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(half);
    const auto factor = hn::Set(d, half);
    hn::Vec<decltype(d)> chains[kChains];
    for (int chain = 0; chain < kChains; ++chain) chains[chain] = hn::Iota(d, chain);
    for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
      for (auto& chain : chains) chain = hn::MulAdd(chain, factor, factor);
    }
    for (const auto& chain : chains) benchmark::DoNotOptimize(hn::GetLane(chain));
  }
  state.counters["FLOP"] = {2.0 * kChains * kSteps * static_cast<double>(hn::Lanes(d)),
                            benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {
namespace {

constexpr std::size_t kPastEveryCache = std::size_t{1} << 30;

HWY_EXPORT(multiply_add);

void machine_multiply_add(benchmark::State& state) {
  HWY_DYNAMIC_DISPATCH(multiply_add)(state);
}
BENCHMARK(machine_multiply_add);

void machine_read_in_order(benchmark::State& state) {
  const BigVector<char> bytes(kPastEveryCache, 1);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(std::memchr(bytes.data(), 0, bytes.size()));
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}
BENCHMARK(machine_read_in_order)->Unit(benchmark::kMillisecond);

/// Each read gives the place of the next. An item is a read, and this many walks are interleaved.
void machine_read_at_random(benchmark::State& state) {
  struct alignas(64) Line {
    std::size_t next;
  };
  BigVector<Line> lines(kPastEveryCache / sizeof(Line));
  Random random(1);
  // Sattolo's shuffle, which makes one cycle.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    lines[i].next = i;
    if (i > 0) std::swap(lines[i].next, lines[random.below(i)].next);
  }
  std::vector<std::size_t> walks(state.range(0));
  std::iota(walks.begin(), walks.end(), 0);
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t& place : walks) place = lines[place].next;
  }
  for (std::size_t place : walks) benchmark::DoNotOptimize(place);
  state.SetItemsProcessed(state.iterations() * std::ssize(walks));
}
BENCHMARK(machine_read_at_random)->Arg(1)->Arg(16)->Iterations(2'000'000);

}  // namespace
}  // namespace pds
#endif
