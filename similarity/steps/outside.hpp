#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "base/store/container.hpp"
#include "similarity/similarity.hpp"

// What other text says of a spelling counts for a word as far as the corpus bears it out. The other
// text is that of a background or a pretrained model. docs/background.md has the method.
namespace pds {

/// How one word stands with the outside source.
struct OutsideWord {
  /// From 0 to 1: how far the corpus alone also finds near the words that are nearest elsewhere.
  /// NaN if the source does not know the word.
  float agreement = std::numeric_limits<float>::quiet_NaN();
  /// The gate, from 0 to 1: how much of what the source says of this spelling counts.
  float trust = 0;
  /// The corpus's own score of its last word in `here`: that of a word which is hardly like it.
  float floor = 0;

  bool is_known() const { return !std::isnan(agreement); }
};

/// How a pair's score came about. It is `own + added`, in either order of the words.
struct OutsidePair {
  /// By the corpus alone.
  float own = 0;
  /// What the outside opinion changes, after the gate. Below 0 where it finds them less near.
  float added = 0;
  /// The gate of the pair, which is shut if that of either word is.
  float trust = 0;
  /// The source's opinion before the gate: about 1 for a word's ten nearest, and 0 or less beyond
  /// its hundredth. 0 if it lacks either word.
  float closeness = 0;
  /// The background's judgement, before the gate. Its opposites include a dictionary's antonyms.
  KnownRelation relation;
};

/// Of one target set, from Similarity::outside. Safe to share between threads.
class OutsideView {
 public:
  virtual ~OutsideView() = default;

  virtual OutsideWord word(TargetIndex a) const = 0;
  /// Of `a` with each of the `others`. It costs a row of scores, so ask for all of a's at once.
  virtual std::vector<OutsidePair> pairs(TargetIndex a,
                                         std::span<const TargetIndex> others) const = 0;
};

/// The same of a thesaurus, by word id. One without outside knowledge knows no word.
class StoredOutside {
 public:
  /// The most words of `here` and of `elsewhere`.
  static constexpr std::size_t kHere = 100;
  static constexpr std::size_t kElsewhere = 10;

  StoredOutside(const Container& index, std::size_t vocabulary_size)
      : index_(index), vocabulary_size_(vocabulary_size) {}

  bool is_used() const;
  OutsideWord word(WordId word) const;
  /// Its nearest words by the corpus alone, best first, whatever their support.
  std::span<const WordId> here(WordId word) const;
  /// Its nearest by the outside source alone, among the words of this thesaurus.
  std::span<const WordId> elsewhere(WordId word) const;

 private:
  std::span<const WordId> list(std::string_view section, WordId word) const;

  const Container& index_;
  std::size_t vocabulary_size_;
};

}  // namespace pds
