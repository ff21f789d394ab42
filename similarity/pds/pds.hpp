#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"
#include "similarity/similarity.hpp"

namespace pds {

class SlotModel;
struct PdsEvidence;
struct WeighedContexts;

/// Where p(b|c) comes from.
enum class SlotModelKind {
  kKneserNey,   ///< The paper's language model (section 3.3).
  kCountRatio,  ///< count(b, c) / count(*, c) (section 3.2).
};

/// The defaults are the paper's.
struct PdsSettings {
  int window = 4;
  /// N, the most contexts of a word.
  std::uint32_t contexts = 10'000;
  /// Leaves the word that a context was seen with out of that context's normaliser.
  bool exclude_observed = false;
  std::uint64_t seed = 1;
  SlotModelKind model = SlotModelKind::kKneserNey;
  /// window + 1 if not given.
  std::optional<int> order;
  DiscountRule discount;
  PruneRule prune;
};

/// Probabilistic Distributional Similarity, equation 4, the language model included. Leaves in
/// `evidence`, if given, what explains the scores.
Similarities pds_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                              const PdsSettings& settings, const Runtime& runtime,
                              PdsEvidence* evidence = nullptr);

/// The same for one target set, on any slot model of the corpus's vocabulary; the settings that
/// choose a model are not read. `working_bytes` is that of a SumRequest.
std::unique_ptr<Similarity> pds_similarity(const SlotModel& model, const Corpus& corpus,
                                           const TargetSet& targets, const PdsSettings& settings,
                                           std::uint64_t working_bytes, const Runtime& runtime,
                                           WeighedContexts* contexts = nullptr);

/// About the fewest bytes, beyond the corpus itself, that `pds_similarities` can work in.
std::uint64_t pds_memory_estimate(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                                  const PdsSettings& settings);

}  // namespace pds
