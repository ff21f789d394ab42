#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "similarity/dense/dense_rows.hpp"
#include "similarity/pds/profile.hpp"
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
  /// Cuts the written text of each use to a few words a side, and lets the slot model read ahead.
  /// The uses of all other calls have been through this.
  void prepare(std::span<Slot> uses, const Runtime& runtime) const;
  /// For each use c, a row with p(b|c) among the `fillers` alone; zeros if none of them fits.
  std::vector<double> distributions(std::span<const Slot> uses, std::span<const WordId> fillers,
                                    double temperature, const Runtime& runtime) const;
  /// Of those distributions, for at most `most` of the uses, evenly spread.
  Profile profile(std::span<const Slot> uses, std::size_t most, std::span<const WordId> fillers,
                  double temperature, const Runtime& runtime) const;
};

/// What a slot model is told of a word whose uses it is to tell apart.
struct UseSample {
  /// They must outlive the UseSpace.
  const UseModels& models;
  WordId word;
  std::span<const Slot> uses;
  /// Nearest first.
  std::span<const WordId> neighbors;
  /// The words of its part of speech, commonest first.
  std::span<const WordId> alike;
};

/// Some places of a use's vector.
struct UseView {
  std::size_t first;
  std::size_t size = std::dynamic_extent;
};
inline constexpr UseView kWholeView{0};

/// When groups of uses are different senses.
struct SenseRule {
  /// Two groups differ by the product, over these, of 1 less their profile_cosine. So with two
  /// views they must differ in both: a new topic alone is no sense, and neither is a new phrase.
  std::vector<UseView> views;
  double least_difference;
  /// The most rounds of k-means before each merge.
  int rounds = 0;
};

enum class UsesFor { kSenses, kChange };

/// How a slot model tells the uses of one word apart.
struct UseSpace {
  /// Gives a row of length 1, or 0, for each use.
  using Vectors = std::function<DenseRows(std::span<const Slot> uses, UsesFor, const Runtime&)>;

  Vectors vectors;
  SenseRule sense_rule;
};

}  // namespace pds
