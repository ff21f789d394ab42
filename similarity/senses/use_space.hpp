#pragma once

#include <array>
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
  /// What the whole corpus is about, with length 1.
  TopicVector common_topic{};

  /// Of the content words of the slot's sentence, other than `word`. Rare and near ones count most.
  TopicVector topic_of(const Slot& slot, WordId word) const;
  /// For each use c, a row with p(b|c) among the `fillers` alone; zeros if none of them fits.
  std::vector<double> distributions(std::span<const Slot> uses, std::span<const WordId> fillers,
                                    double temperature, const Runtime& runtime) const;
  /// Of those distributions, for at most `most` of the uses, evenly spread.
  Profile profile(std::span<const Slot> uses, std::size_t most, std::span<const WordId> fillers,
                  double temperature, const Runtime& runtime) const;
};

/// Cuts the written text of each use to a few words a side. The uses that UseModels and UseSpace
/// are given have been through this.
void keep_near_text(std::span<Slot> uses);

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

/// How a slot model tells the uses of one word apart.
struct UseSpace {
  /// Gives a row of length 1, or 0, for each use.
  using Vectors = std::function<DenseRows(std::span<const Slot> uses, const Runtime&)>;

  Vectors vectors;
  /// That of `sense_centres`.
  double least_difference;
  /// Of the fine clusters by which TwoSides measures change.
  std::array<float, 3> widths;
  /// Whether the vectors were fitted to senses, so that a change is one of meaning more than of
  /// subject.
  bool tells_meaning = false;
};

}  // namespace pds
