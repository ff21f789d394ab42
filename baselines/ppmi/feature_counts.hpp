#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/runtime.hpp"
#include "baselines/ppmi/sparse_rows.hpp"
#include "corpus/corpus.hpp"

// Counts (word, feature) pairs for IFV and CFV. Windows never hold <s> or </s> as words.
namespace pds {

/// Features are delivered in this many parts. A part's features come from one thread, in an order
/// that does not depend on the number of threads.
inline constexpr std::size_t kFeatureParts = 32;

/// Receives a feature that some of the wanted words have: its count with all words of the corpus,
/// and its count with each wanted word that has it, by rising word id.
using FeatureSink = std::function<void(std::size_t part, std::uint64_t total, SparseRow counts)>;

/// Counts IFV's features: the words of a window, with their offsets if `positional`.
class IndependentFeatures {
 public:
  IndependentFeatures(const Corpus& corpus, int window, bool positional, const Runtime& runtime);

  /// The word's count with all features.
  std::uint64_t word_total(WordId word) const;
  /// `wanted` is indexed by word id.
  void count(const std::vector<bool>& wanted, const FeatureSink& sink) const;

 private:
  /// Offsets -1 to -k are slots 0 to k - 1, and offsets 1 to k follow.
  std::size_t slots() const { return 2 * window_; }
  std::size_t features() const { return positional_ ? seen_in_slot_.size() : words_; }
  std::vector<SparseEntry> features_at(std::span<const Position> positions,
                                       std::vector<std::uint64_t>& zeros) const;

  std::span<const WordId> tokens_;
  const Vocabulary& vocabulary_;
  std::size_t words_;
  std::size_t window_;
  bool positional_;
  const Runtime& runtime_;
  /// By slot, then by word: the windows of the corpus that have the word in that slot.
  std::vector<std::uint32_t> seen_in_slot_;
};

/// Counts CFV's features: whole windows. A hash only brings equal windows together; they are then
/// compared word by word. Tests narrow `hash_mask` to force collisions.
void count_composite_features(const Corpus& corpus, const std::vector<bool>& wanted, int window,
                              const FeatureSink& sink, const Runtime& runtime,
                              std::uint64_t hash_mask = ~std::uint64_t{0});

}  // namespace pds
