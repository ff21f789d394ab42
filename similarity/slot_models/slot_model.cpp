#include "similarity/slot_models/slot_model.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "similarity/senses/three_views.hpp"

namespace pds {

std::vector<double> SlotModel::log10_weights_of(std::span<const Slot> slots,
                                                std::span<const WordId> fillers,
                                                const Runtime& runtime) const {
  std::vector<double> rows(slots.size() * fillers.size());
  parallel_blocks(slots.size(), 64, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
    std::vector<double> all(vocabulary_size());
    for (std::size_t i = begin; i < end; ++i) {
      log10_weights(slots[i], all);
      for (std::size_t b = 0; b < fillers.size(); ++b)
        rows[i * fillers.size() + b] = all[fillers[b]];
    }
  });
  return rows;
}

void SlotModel::sum_distributions(const Corpus& corpus, const SumRequest& request,
                                  const Runtime& runtime, const GroupSink& sink) const {
  const auto weigh = [&](Position start, std::uint32_t length, std::span<double> weights) {
    log10_weights(corpus.slot(start, length), weights);
  };
  sum_one_by_one(request, vocabulary_size(), weigh, runtime, sink);
}

// The figures were chosen on Senseval-3, CoarseWSD-20, DWUG's lemmas outside SemEval-2020, and
// pairs of nouns written as one in the UN debates.
UseSpace SlotModel::use_space(const UseSample& sample, const Runtime& runtime) const {
  constexpr std::size_t kNeighbors = 100;
  const auto nearest = sample.neighbors.first(std::min(kNeighbors, sample.neighbors.size()));
  return {three_views(sample, nearest.empty() ? likeliest_substitutes(sample, runtime)
                                              : std::vector(nearest.begin(), nearest.end())),
          0.65,
          {0.65F, 0.75F, 0.85F}};
}

}  // namespace pds
