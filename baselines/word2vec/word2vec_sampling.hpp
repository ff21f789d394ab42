#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "corpus/corpus.hpp"

// What word2vec draws at random (Mikolov et al. 2013, sections 2.2 and 2.3).
namespace pds {

/// Draws negatives in proportion to count^0.75, by Walker's alias method; never <s> or </s>.
/// Every word has a cell of equal mass, which it shares with at most one other, so a draw takes
/// constant time.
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

/// A position of a text and the words around it, at least one, from `begin` to `end`.
struct ContextWindow {
  std::uint32_t begin;
  std::uint32_t center;
  std::uint32_t end;
};

/// Thins out frequent words, then gives each position a window of 1 to `window` words a side,
/// inside its sentence.
class WindowSampler {
 public:
  WindowSampler(const Corpus& corpus, double sample, int window)
      : keep_(keep_probabilities(corpus, sample)), window_(window) {}

  /// Sets `text` to the tokens kept, and `windows` to theirs. A word left alone is dropped.
  void draw(std::span<const WordId> tokens, Random& random, std::vector<WordId>& text,
            std::vector<ContextWindow>& windows) const;

 private:
  std::vector<float> keep_;
  std::uint32_t window_;
};

/// Sets `dealt` to the windows in another order, in which each run of `batch` lies `stride` apart
/// in the text: every block of `stride` runs is dealt out like cards. Only the last block, if it is
/// not full, has runs that mix two hands.
void deal_windows(std::span<const ContextWindow> windows, std::size_t batch, std::size_t stride,
                  std::vector<ContextWindow>& dealt);

}  // namespace pds
