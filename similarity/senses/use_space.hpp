#pragma once

#include "similarity/dense/dense_rows.hpp"
#include "similarity/senses/topics.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {

/// What is known of a corpus for telling the uses of its words apart. All must outlive this.
struct UseModels {
  UseModels(const SlotModel& slot_model, std::span<const TopicVector> topic_vectors,
            const Vocabulary& words);

  const SlotModel& slots;
  std::span<const TopicVector> topics;
  const Vocabulary& vocabulary;
  double tokens = 0;

  /// Of the content words of the slot's sentence, other than `word`. Rare and near ones count most.
  TopicVector topic_of(const Slot& slot, WordId word) const;
  /// For each slot, a row with the natural logarithm of how well each filler suits it, plus a
  /// constant. An n-gram model favours common words, which is taken out.
  std::vector<double> fits(std::span<const Slot> uses, std::span<const WordId> fillers,
                           const Runtime& runtime) const;
  /// Has a pretrained model read the uses, each within a few words of its slot.
  void prepare(std::vector<Slot>& uses, const Runtime& runtime) const;
};

/// Rows of length 1, or 0.
struct UseVectors {
  std::size_t count;
  DenseRows rows;

  std::span<const float> operator[](std::size_t use) const { return {rows[use], rows.width()}; }
  /// The dot product of each two, row by row.
  std::vector<float> products() const;
};

/// Makes a vector of each use of one word, from three views of it: which words could stand in its
/// place, what its sentence is about, and the two tokens next to it.
class UseSpace {
 public:
  /// The substitutes are the word's `neighbors`. For a pretrained model, or if there are none, they
  /// are those of `alike` that suit the `sample` best. `alike` are words of the same part of
  /// speech, commonest first. The uses here and below have been through UseModels::prepare.
  UseSpace(const UseModels& models, WordId word, std::vector<WordId> neighbors,
           std::span<const WordId> alike, std::span<const Slot> sample, const Runtime& runtime);

  UseVectors vectors(std::span<const Slot> uses, const Runtime& runtime) const;
  /// Two groups of uses whose profiles have a higher cosine than this are one sense.
  double same_sense() const;

 private:
  const UseModels& models_;
  WordId word_;
  std::vector<WordId> substitutes_;
};

}  // namespace pds
