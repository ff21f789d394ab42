#include "lm/kernel/group_sums.hpp"

#include <limits>
#include <vector>

#include "base/parallel.hpp"
#include "lm/kernel/dense_ops.hpp"

namespace pds {

double normalize_seen(std::span<double> weights, WordId observed, Normalization normalization) {
  if (normalization.temperature != 1) {
    for (double& weight : weights) weight /= normalization.temperature;
  }
  const double observed_weight = weights[observed];
  if (normalization.exclude_observed) weights[observed] = -std::numeric_limits<double>::infinity();
  return observed_weight - normalize_log10(weights);
}

void sum_one_by_one(const SumRequest& request, std::size_t vocabulary_size, const WeighSlot& weigh,
                    const Runtime& runtime, const GroupSink& sink) {
  std::uint64_t contexts = 0;
  for (const Group& group : request.groups) contexts += group.size();
  Progress progress(runtime, "slot distributions", contexts);

  parallel_for(request.groups.size(), runtime.threads, [&](std::size_t index, int) {
    const Group& group = request.groups[index];
    std::vector<double> probabilities(vocabulary_size);
    std::vector<double> sums(request.columns.size());
    std::vector<float> log10_observed;
    for (std::size_t c = 0; c < group.size(); ++c) {
      weigh(group[c].start, group[c].length, probabilities);
      log10_observed.push_back(
          static_cast<float>(normalize_seen(probabilities, group.word, request.normalization)));
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += probabilities[request.columns[i]];
      progress.advance();
    }
    sink({index, sums, log10_observed});
  });
}

}  // namespace pds
