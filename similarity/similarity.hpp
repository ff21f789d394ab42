#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "corpus/vocabulary.hpp"

namespace pds {

class OutsideView;
class Support;

/// Indexes the words of a TargetSet.
using TargetIndex = std::uint32_t;

/// Words of one part of speech that are compared with each other, in rising id order.
struct TargetSet {
  Pos pos;
  std::vector<WordId> words;

  /// Just these two, or one if they are the same.
  static TargetSet of_pair(const Vocabulary& vocabulary, WordId a, WordId b);
  std::size_t size() const { return words.size(); }
  std::optional<TargetIndex> index_of(WordId word) const;
};

/// How a thesaurus has judged a pair. Neither is set for one that it does not list.
struct KnownRelation {
  /// The probability that they can replace each other.
  float confidence = 0;
  bool opposite = false;
};

/// What every method gives for a TargetSet: a score for each pair, higher for more alike.
/// All calls are safe from several threads at once.
class Similarity {
 public:
  virtual ~Similarity() = default;

  /// The number of targets.
  virtual std::size_t size() const = 0;
  /// Sets `scores[i * size() + b]` to the score of targets `rows[i]` and `b`. A score is never NaN
  /// and does not depend on the other rows asked for. That of a word with itself means nothing.
  /// Minus infinity says that an imported list of `rows[i]` lacks `b`.
  virtual void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const = 0;
  /// False for a target that the method does not know, as with imported vectors. It has no
  /// neighbours, is nobody's neighbour, and its scores mean nothing.
  virtual bool covers(TargetIndex /*target*/) const { return true; }
  /// What kind of neighbours it knows the two to be, if it knows that.
  virtual KnownRelation relation(TargetIndex /*a*/, TargetIndex /*b*/) const { return {}; }
  /// What its lists of neighbours must rest on, if that is counted.
  virtual const Support* support() const { return nullptr; }
  /// What its scores owe to other text than the corpus; null if no such source was gated. It may be
  /// kept after this is gone.
  virtual std::shared_ptr<const OutsideView> outside() const { return nullptr; }
};

/// The one score of a Similarity of TargetSet::of_pair.
float score_of_pair(const Similarity& similarity);

/// A method's result: one Similarity for each TargetSet that it was given, in the same order.
using Similarities = std::vector<std::unique_ptr<Similarity>>;

}  // namespace pds
