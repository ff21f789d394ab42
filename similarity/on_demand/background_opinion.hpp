#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "similarity/background/background.hpp"
#include "similarity/on_demand/ranking.hpp"
#include "similarity/steps/gate.hpp"

namespace pds {

/// The step `outside` for a group that was not in the build: what a background says of its
/// spelling counts as far as the group's own neighbours agree.
class BackgroundOpinion {
 public:
  /// `token` is the group's spelling with its tag, and `alike` are the words of that tag, commonest
  /// first. A null `background` knows no word, and `weight` is the step's. All but `token` must
  /// outlive this.
  BackgroundOpinion(const Background* background, float weight, const Vocabulary& vocabulary,
                    StoredOutside stored, std::span<const WordId> alike, std::string_view token);

  /// The words that the background finds nearest.
  std::vector<WordId> suggested() const;
  /// From the nearest words by the corpus alone of a group with `count` occurrences. Until this is
  /// called the gate is shut.
  void set_gate(std::span<const RankedWord> here, std::uint64_t count);
  /// After `set_gate`, for a group within a part of the corpus. A word whose main use there is its
  /// own still passes the gate on its other uses, so the weight now falls with the agreement.
  void heed_agreement();

  /// None if the background lacks the spelling.
  std::optional<double> agreement() const;
  /// The share of its score with a word that is the background's to give.
  float weight_of_pair(WordId word) const;
  /// What a word gains or loses that scores `own` by the corpus alone.
  float gain(WordId word, float own) const;
  /// As `outside_share`.
  double share(WordId word, float own) const;

 private:
  /// The background's list for a token, in the words of the vocabulary. The target of a Neighbor is
  /// a WordId here, and its score is its place in that list.
  std::vector<Neighbor> listed(std::string_view token) const;

  const Background* background_;
  float weight_;
  const Vocabulary& vocabulary_;
  StoredOutside stored_;
  std::span<const WordId> alike_;
  /// The group's.
  std::vector<Neighbor> listed_;
  /// The same by their closeness, best first, with a mean of 1 for the first ten.
  std::vector<Neighbor> elsewhere_;
  OutsideWord word_;
  float reach_ = 0;
};

}  // namespace pds
