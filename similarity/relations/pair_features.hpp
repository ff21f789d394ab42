#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "similarity/neighbors.hpp"
#include "similarity/relations/affixes.hpp"
#include "similarity/relations/pair_uses.hpp"
#include "similarity/relations/prompts.hpp"
#include "similarity/steps/outside.hpp"

namespace pds {

using NeighborLists = std::vector<std::vector<Neighbor>>;

/// What a method knows beside its corpus. Either may be null.
struct OtherText {
  const OutsideView* view = nullptr;
  /// It is asked only if it answers prompts, in a language that has prompts, and only with a `view`
  /// to gate its answers.
  const SlotModel* model = nullptr;
};

/// Describes pairs of one target set by numbers that do not depend on the order of the two words.
/// Whoever changes them must fit the network again; see scripts/fit_relations.py.
class PairFeatures {
 public:
  /// So many neighbours of each word are looked at.
  static constexpr std::size_t kListLength = 100;

  /// Of the pairs in `lists`, and of `more`. All must outlive this.
  PairFeatures(const Corpus& corpus, const TargetSet& targets, const NeighborLists& lists,
               std::vector<ScoredPair> more, const OtherText& other_text, const Runtime& runtime);

  const Language& language() const { return language_; }
  const PairIndex& index() const { return index_; }
  const WordShape& shape(TargetIndex word) const { return words_[word].shape; }
  /// Of two terms that share their first or last word: the pair of the words in which they differ,
  /// if those are neighbours.
  std::optional<std::uint32_t> differing_pair(std::uint32_t pair) const;
  /// Whether a background opposes the two, and the corpus bears out what it says of both.
  bool is_opposed_outside(std::uint32_t pair) const;
  /// Replaces `features` with those of the pair with this number. Other text adds some at the end.
  void describe(std::uint32_t pair, std::vector<float>& features) const;
  /// Of those features, which are the same for every pair. There must be one.
  std::vector<std::string> names() const;

 private:
  static constexpr std::size_t kCloseNeighbors = 10;

  class FeatureList;
  struct OfWord {
    WordShape shape;
    float log_count;
    /// Of the scores in its list.
    float best = 0;
    float mean = 0;
    float deviation = 1;
    /// The few neighbours that it is most often set against, with weights that sum to under 1.
    std::vector<Neighbor> rivals;
    std::array<float, kWordUses> use_rates;
    OutsideWord outside;
    /// The start of its list, filled up with a number that is no target.
    std::array<TargetIndex, 2 * kCloseNeighbors> closest;
  };
  /// A word's place in another's list, from 0.
  using Rank = std::uint8_t;
  static constexpr Rank kUnlisted = 199;

  float contrast(std::uint32_t pair) const;
  void study_word(TargetIndex word);
  /// `ranks` is working space, by target: all kUnlisted, before and after.
  void weigh_rivals(TargetIndex a, std::span<Rank> ranks);
  void ask_outside(const OutsideView& view, TargetIndex word);
  void list_uses(std::uint32_t pair, FeatureList& features) const;
  void list_spellings(TargetIndex a, TargetIndex b, FeatureList& features) const;
  void list_terms(std::uint32_t pair, FeatureList& features) const;
  void list_outside(std::uint32_t pair, FeatureList& features) const;
  void list_all(std::uint32_t pair, FeatureList& features) const;
  /// What one of the two words says of the other.
  using View = std::array<std::pair<std::string_view, float>, 17>;
  View view_from(TargetIndex a, TargetIndex b, std::uint32_t pair) const;

  const Language& language_;
  const TargetSet& targets_;
  const NeighborLists& lists_;
  const SlotModel* prompted_;
  float log_tokens_;
  PairIndex index_;
  UseCounts uses_;
  PromptAnswers answers_;
  std::vector<OfWord> words_;
  std::unordered_map<std::string_view, TargetIndex> by_key_;
  /// By pair; empty without other text.
  std::vector<OutsidePair> outside_;
  /// By pair: the rank in the list of the lower target, and in that of the higher.
  std::vector<std::array<Rank, 2>> ranks_;
  /// In the same way: how far the other word lies on the side of that one's rivals.
  std::vector<std::array<float, 2>> with_rivals_;
};

}  // namespace pds
