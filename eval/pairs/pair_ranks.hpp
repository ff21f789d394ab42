#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "eval/correlation.hpp"
#include "eval/pairs/word_pairs.hpp"
#include "similarity/similarity.hpp"

// The paper's word-pair evaluation (section 4.3).
namespace pds {

/// The n of the paper's "top-n" variant.
inline constexpr int kDefaultTop = 100;

/// How people and a method order the pairs of one part of speech, in the order of the file.
/// `all` and `top` are 0 for a pair that is not covered.
struct PairRanks {
  /// "VERB"; "ALL" for a file's parts of speech together; "ANY" for words without tags.
  std::string pos;
  Ranks gold;
  Ranks all;
  /// With the score 0 for each pair of which neither word is among the other's nearest.
  Ranks top;

  std::size_t covered() const { return count_ranked(all); }
  bool operator==(const PairRanks&) const = default;
};

/// The parts of speech that occur in `pairs`, in the order of their first pair.
std::vector<Pos> parts_of_speech(std::span<const WordPair> pairs);

/// How many of `pairs` have two targets: those that every method trained on the corpus covers.
std::size_t count_target_pairs(std::span<const WordPair> pairs, const Vocabulary& vocabulary,
                               std::span<const TargetSet> targets);

/// Gives each pair without a part of speech the one of `tags` under which both its words are
/// targets; of several, that under which the rarer word is most frequent. No score has a say in it.
void choose_tags(std::span<WordPair> pairs, std::span<const Pos> tags, const Vocabulary& vocabulary,
                 std::span<const TargetSet> targets);

/// One PairRanks for each part of speech of `pairs`, after one for "ALL" if there are several.
/// A pair is covered if both its words are targets that the similarity covers.
std::vector<PairRanks> rank_pairs(std::span<const WordPair> pairs, const Vocabulary& vocabulary,
                                  std::span<const TargetSet> targets,
                                  const Similarities& similarities, std::size_t top,
                                  const Runtime& runtime);

}  // namespace pds
