#include "similarity/slot_models/slot_model.hpp"

#include "base/parallel.hpp"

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

}  // namespace pds
