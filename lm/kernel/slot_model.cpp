#include "lm/kernel/slot_model.hpp"

#include <limits>
#include <vector>

#include "base/parallel.hpp"
#include "lm/kernel/dense_ops.hpp"

namespace pds {

SlotContext context_at(std::span<const WordId> tokens, Position position, int window) {
  const auto most = static_cast<std::size_t>(window);
  std::size_t left = 0;
  while (left < most && tokens[position - left] != kSentenceStart) ++left;
  std::size_t right = 0;
  while (right < most && tokens[position + right] != kSentenceEnd) ++right;
  return {tokens.subspan(position - left, left), tokens.subspan(position + 1, right)};
}

void SlotModel::fill(const SlotContext& context, std::span<double> probabilities) const {
  log10_weights(context, probabilities);
  normalize_log10(probabilities);
}

double SlotModel::fill(const SlotContext& context, WordId observed, bool exclude_observed,
                       std::span<double> probabilities) const {
  log10_weights(context, probabilities);
  const double observed_weight = probabilities[observed];
  if (exclude_observed) probabilities[observed] = -std::numeric_limits<double>::infinity();
  return observed_weight - normalize_log10(probabilities);
}

void SlotModel::sum_distributions(const SumRequest& request, const Runtime& runtime,
                                  const GroupSink& sink) const {
  std::uint64_t contexts = 0;
  for (const ContextGroup& group : request.groups) contexts += group.positions.size();
  Progress progress(runtime, "slot distributions", contexts);

  parallel_for(request.groups.size(), runtime.threads, [&](std::size_t index, int) {
    const ContextGroup& group = request.groups[index];
    std::vector<double> probabilities(vocabulary_size());
    std::vector<double> sums(request.columns.size());
    std::vector<float> log10_observed;
    for (const Position position : group.positions) {
      log10_observed.push_back(
          static_cast<float>(fill(context_at(request.tokens, position, request.window), group.word,
                                  request.exclude_observed, probabilities)));
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += probabilities[request.columns[i]];
      progress.advance();
    }
    sink({index, sums, log10_observed});
  });
}

}  // namespace pds
