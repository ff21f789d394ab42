#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/runtime.hpp"
#include "baselines/embeddings.hpp"
#include "corpus/corpus.hpp"
#include "similarity/similarity.hpp"

namespace pds {

enum class Word2vecModel { kCbow, kSkipGram };

/// How CBOW joins the vectors of a window.
enum class CbowInput { kMean, kSum };

/// The defaults are the paper's.
struct Word2vecSettings {
  static constexpr int kMaxWindow = 1000;
  static constexpr int kMaxNegatives = 1000;
  static constexpr int kMaxPasses = 1000;

  Word2vecModel model = Word2vecModel::kCbow;
  /// Each position draws its own window, from 1 to this.
  int window = 5;
  /// Up to Embeddings::kMaxDimensions.
  int dimensions = 600;
  int negatives = 15;
  int passes = 1;
  /// Words above this relative frequency are thinned out; 0 keeps every token.
  double sample = 1e-3;
  /// The first learning rate. If not given, 0.05 for CBOW and 0.025 for skip-gram.
  std::optional<double> alpha;
  CbowInput input = CbowInput::kMean;
  std::uint64_t seed = 1;
};

/// CBOW or skip-gram with negative sampling (Mikolov et al. 2013): a vector for each token that
/// occurs in the corpus, sentence boundaries aside, in id order. On one thread the seed fixes the
/// result. Several threads update the weights without locks, so their results vary a little.
Embeddings train_word2vec(const Corpus& corpus, const Word2vecSettings& settings,
                          const Runtime& runtime);

/// About the bytes, beyond the corpus itself, to train vectors and compare the targets'.
std::uint64_t word2vec_memory_estimate(const Vocabulary& vocabulary,
                                       std::span<const TargetSet> targets,
                                       const Word2vecSettings& settings);

}  // namespace pds
