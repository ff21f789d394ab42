#pragma once

#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "corpus/corpus.hpp"

// word2vec's two uses of word frequency (Mikolov et al. 2013, sections 2.2 and 2.3).
namespace pds {

/// Draws negatives in proportion to count^0.75, by Walker's alias method; never <s> or </s>.
class NoiseDistribution {
 public:
  explicit NoiseDistribution(const Vocabulary& vocabulary);

  WordId draw(Random& random) const {
    const auto word = static_cast<WordId>(random.below(cells_.size()));
    return random.uniform() < cells_[word].own_share ? word : cells_[word].alias;
  }

 private:
  struct Cell {
    float own_share;
    WordId alias;
  };
  std::vector<Cell> cells_;
};

/// By word id, the chance that a token is kept: sqrt(r) + r, at most 1, where r is `sample` over
/// the word's relative frequency. That is the rule of the word2vec tool and of gensim.
std::vector<float> keep_probabilities(const Corpus& corpus, double sample);

}  // namespace pds
