// The slot kernel, and its dense loop alone.

#include <map>
#include <vector>

#include "bench/workload.hpp"
#include "lm/kernel/context_sums.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "lm/kernel/template_model.hpp"

namespace pds {
namespace {

/// Equation 3 for every third word of the text. An item is a context.
void slot_sums(benchmark::State& state) {
  const Workload* workload = workload_for(state);
  if (workload == nullptr) return;
  const auto& [model, text] = *workload;
  const TemplateModel templates(model, {model, SlotIndex::kForSingleContexts, {}});
  std::map<WordId, std::vector<Position>> places;
  std::int64_t contexts = 0;
  for (Position at = 0; at < text.size(); ++at) {
    if (text[at] % 3 != 0) continue;
    places[text[at]].push_back(at);
    ++contexts;
  }
  std::vector<Group> groups;
  std::vector<WordId> columns;
  for (const auto& [word, positions] : places) {
    groups.push_back({word, positions});
    columns.push_back(word);
  }
  for ([[maybe_unused]] auto iteration : state) {
    sum_context_distributions(templates, text, model.order() - 1, {groups, columns},
                              std::uint64_t{3} << 30, {},
                              [](const GroupSums& row) { benchmark::DoNotOptimize(row.sums[0]); });
  }
  state.SetItemsProcessed(state.iterations() * contexts);
}
BENCHMARK(slot_sums)->Unit(benchmark::kMillisecond);

/// The dense loop of the second sweep, on rows of factors that take up this many KB in all: the
/// most that the cache or the memory allows it. An item is a factor.
void slot_dense_row(benchmark::State& state) {
  constexpr std::size_t kColumns = 8192;
  const std::size_t rows = state.range(0) * 1024 / (kColumns * sizeof(float));
  const BigVector<float> factors(rows * kColumns, 1.5F);
  BigVector<double> sums(kColumns, 0.0);
  std::size_t row = 0;
  for ([[maybe_unused]] auto iteration : state) {
    std::span<const float> one(&factors[row * kColumns], kColumns);
    dense_add_excess(sums.data(), 1, {&one, 1});
    row = (row + 1) % rows;
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(kColumns));
}
BENCHMARK(slot_dense_row)->Arg(32)->Arg(512 * 1024);

}  // namespace
}  // namespace pds
