#pragma once

#include <span>

#include "base/runtime.hpp"
#include "base/stages/stage.hpp"
#include "baselines/ppmi/sparse_cosine.hpp"
#include "corpus/corpus.hpp"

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

/// The feature vector baselines (section 4.1): the cosine of two words' vectors of positive
/// pointwise mutual information, with marginals from the whole corpus.
SparseSimilarities ppmi_similarities(const Corpus& corpus, std::span<const TargetSet> targets,
                                     const PpmiSettings& settings, const Runtime& runtime);

/// About what that takes.
StageSize ppmi_size(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                    const PpmiSettings& settings);

}  // namespace pds
