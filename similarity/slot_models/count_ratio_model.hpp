#pragma once

#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "corpus/corpus.hpp"
#include "lm/kernel/slot_model.hpp"

namespace pds {

/// p(b|c) = count(b, c) / count(*, c), the unsmoothed estimate of the paper's section 3.2. A
/// context counts only where it is a word's whole window.
class CountRatioModel final : public SlotModel {
 public:
  /// The most bytes that it holds for each token of the corpus.
  static constexpr std::uint64_t kBytesPerToken = 28;

  /// `corpus` must outlive this.
  CountRatioModel(const Corpus& corpus, int window, const Runtime& runtime);

  std::size_t vocabulary_size() const override { return corpus_.vocabulary().size(); }
  void log10_weights(const SlotContext& context, std::span<double> weights) const override;
  /// Touches only the words that each context was seen with.
  void sum_distributions(const SumRequest& request, const Runtime& runtime,
                         const GroupSink& sink) const override;

 private:
  struct Context {
    std::uint32_t hash;
    Position position;  ///< One place where it occurs.
    std::uint32_t fillers_end;
  };
  struct FillerCount {
    WordId word;
    std::uint32_t count;
  };

  SlotContext context_of(Position position) const;
  void count_fillers(std::span<std::uint64_t> same_hash);
  std::span<const FillerCount> fillers_of(const SlotContext& context) const;

  const Corpus& corpus_;
  int window_;
  BigVector<Context> contexts_;  ///< By hash.
  BigVector<FillerCount> fillers_;
};

}  // namespace pds
