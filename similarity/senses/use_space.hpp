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
  /// Of all the corpus's content words, weighted as in `topic_of`.
  TopicVector mean_topic{};

  /// Of the content words of the slot's sentence, other than `word`. Rare and near ones count most.
  /// Each is taken less the part `centring` of the mean topic.
  TopicVector topic_of(const Slot& slot, WordId word, float centring = 0) const;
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

/// When groups of uses are different senses.
struct SenseRule {
  /// Some places of a use's vector.
  struct View {
    std::size_t first;
    std::size_t size;
  };

  /// Two groups differ by the product, over these, of 1 less their profile_cosine. So with two
  /// views they must differ in both: a new topic alone is no sense, and neither is a new phrase.
  std::vector<View> views;
  double least_difference;
  /// The most rounds of k-means before each merge.
  int rounds = 0;
};

/// For the senses of a common word, part of the corpus's mean topic is taken out of each use. For
/// change it stays, since many words would otherwise reach the top of the scale.
enum class UsesFor { kSenses, kChange };

/// Makes a vector of each use of one word, from three views of it: which words could stand in its
/// place, what its sentence is about, and the two tokens next to it.
class UseSpace {
 public:
  /// The substitutes are the word's `neighbors`. For a pretrained model, or if there are none, they
  /// are those of `alike` that suit the `sample` best. `alike` are words of the same part of
  /// speech, commonest first. The uses here and below have been through UseModels::prepare.
  UseSpace(const UseModels& models, WordId word, std::vector<WordId> neighbors,
           std::span<const WordId> alike, std::span<const Slot> sample, const Runtime& runtime);

  UseVectors vectors(std::span<const Slot> uses, UsesFor purpose, const Runtime& runtime) const;
  SenseRule sense_rule() const;

 private:
  const UseModels& models_;
  WordId word_;
  std::size_t sampled_;
  std::vector<WordId> substitutes_;
};

}  // namespace pds
