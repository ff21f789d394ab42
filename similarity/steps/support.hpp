#pragma once

#include <memory>
#include <vector>

#include "similarity/groups.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {

/// A slot supports b if b is several times likelier there, for its frequency, than an ordinary word
/// of its part of speech is.
class SupportingSlots {
 public:
  /// `alike` are the words of that part of speech, by frequency. All must outlive this.
  SupportingSlots(const SlotModel& model, const Vocabulary& vocabulary, std::span<const Slot> slots,
                  std::span<const WordId> alike);

  /// How many of the slots support each word.
  std::vector<int> count(std::span<const WordId> words);

 private:
  /// For each slot, a row with log10 (p(b|c) / frequency) of each word, plus a constant.
  std::vector<double> lifts(std::span<const WordId> words) const;

  const SlotModel& model_;
  const Vocabulary& vocabulary_;
  std::span<const Slot> slots_;
  std::vector<WordId> ordinary_;
  /// By slot. The first count sets them, since a reading of the slots is slow.
  std::vector<double> bars_;
};

/// On how many distinct contexts a neighbour rests.
class Support {
 public:
  /// So many of a word's distinct contexts are looked at, and so many of its nearest words.
  static constexpr std::size_t kMostContexts = 32;
  static constexpr std::size_t kMostCounted = 250;

  /// A list keeps the neighbours with a support of `least`, or else those with the most that any of
  /// them has. One context is enough for a pair on which `outside`, which may be null, has a say,
  /// since an accident of the text no longer decides there. The corpus and the targets must outlive
  /// this.
  Support(std::shared_ptr<const SlotModel> model, const Corpus& corpus, const TargetSet& targets,
          int least, std::shared_ptr<const OutsideView> outside = nullptr, int threads = 1);

  /// How many of the nearest words `select` needs for a list of `top`.
  std::size_t candidates_for(std::size_t top) const { return least_ == 0 ? top : 2 * top + 30; }
  /// Cuts the candidates of each of `words` to the first `top` that a list keeps, with their
  /// support.
  void select(std::span<const TargetIndex> words, std::span<std::vector<Neighbor>> candidates,
              std::size_t top, const Runtime& runtime) const;

 private:
  std::vector<Slot> distinct_contexts(TargetIndex word) const;
  int least_for(TargetIndex a, TargetIndex b) const;
  void select_by(TargetIndex word, std::span<const Slot> slots, std::vector<Neighbor>& candidates,
                 std::size_t top) const;

  std::shared_ptr<const SlotModel> model_;
  const Corpus& corpus_;
  const TargetSet& targets_;
  int least_;
  std::shared_ptr<const OutsideView> outside_;
  ContextSample sample_;
};

}  // namespace pds
