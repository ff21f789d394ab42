#pragma once

#include <cstdint>
#include <span>

#include "base/runtime.hpp"
#include "baselines/ppmi/sparse_rows.hpp"
#include "corpus/corpus.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// What counts as a feature of a token. A window is up to k words a side, inside the sentence.
enum class FeatureKind {
  kIndependent,  ///< IFV: each word of the window.
  kPositional,   ///< IFV with `positional`: each word of the window, with its offset.
  kComposite,    ///< CFV: the whole window.
};

/// The defaults are the paper's.
struct PpmiSettings {
  static constexpr int kMaxWindow = 100;

  FeatureKind features = FeatureKind::kIndependent;
  int window = 2;
};

/// Receives each target's SparseSimilarity::unit_vector, in the order of the targets.
using VectorSink = std::function<void(WordId word, SparseRow vector)>;

/// The feature vector baselines (section 4.1): the cosine of two words' vectors of positive
/// pointwise mutual information, with marginals from the whole corpus.
Similarities ppmi_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                               const PpmiSettings& settings, const Runtime& runtime,
                               const VectorSink& keep = {});

/// About the bytes, beyond the corpus itself, that `ppmi_similarities` needs.
std::uint64_t ppmi_memory_estimate(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                                   const PpmiSettings& settings);
/// The same if it spills.
std::uint64_t ppmi_least_memory(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                                const PpmiSettings& settings);

}  // namespace pds
