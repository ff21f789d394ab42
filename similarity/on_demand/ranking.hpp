#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/terms/joined_corpus.hpp"
#include "similarity/on_demand/candidates.hpp"
#include "similarity/on_demand/kinship.hpp"
#include "similarity/on_demand/surroundings.hpp"
#include "similarity/slot_models/slot_model.hpp"

// The neighbours of any group of occurrences, in a time that does not grow with its size.
// docs/method.md has the method.
namespace pds {

/// So many occurrences of a group are read, and so many of a candidate.
inline constexpr std::size_t kUsesOfGroup = 2000;
inline constexpr std::size_t kUsesOfCandidate = 500;

/// What a built thesaurus has for ranking. All must outlive the GroupRanking.
struct RankingSources {
  const SlotModel& model;
  const JoinedCorpus& text;
  const Vocabulary& vocabulary;
  const ContextTraits& traits;
  const Candidates& candidates;
  /// Up to so many of a word's occurrences, among the documents that are asked about.
  std::function<std::vector<Span>(WordId word, std::size_t most)> occurrences;
  /// A word's stored neighbours, best first, if it has any.
  std::function<std::vector<WordId>(WordId word)> nearest;
  const Runtime& runtime;
};

struct GroupToRank {
  /// The word or term whose occurrences these are, or else kUnknownWord.
  WordId word;
  /// That of the candidates.
  Pos tag;
  /// Not empty.
  std::span<const Span> sample;
  const GroupSpelling& spelling;
};

/// What adds up to a score.
struct GroupOpinions {
  static constexpr std::array<std::string_view, 6> kNames = {"pds",          "ifv",      "topic",
                                                             "coordination", "spelling", "shared"};
  std::array<float, kNames.size()> values{};

  float sum() const { return std::accumulate(values.begin(), values.end(), 0.0F); }
};

struct RankedWord {
  WordId word;
  float score;
};

class GroupRanking {
 public:
  /// The `suggested` words are scored even if they do not fit the group's slots well.
  GroupRanking(RankingSources sources, const GroupToRank& group,
               std::span<const WordId> suggested = {});

  /// Best first; some 150.
  std::span<const RankedWord> nearest() const { return nearest_; }
  /// Of any word of the vocabulary. They add up to its score in `nearest`, if it is there.
  GroupOpinions opinions(WordId word) const;
  /// Of another group. The slot model lacks it, and judges its nearest words in its place.
  GroupOpinions opinions(const GroupRanking& other) const;
  /// Each word's, as Support counts it.
  std::vector<int> supports(std::span<const WordId> words) const;

 private:
  std::vector<WordId> shortlist(std::span<const WordId> suggested) const;
  void rank(std::span<const WordId> words);
  /// The opinion `pds` of each word. `normalizers` has one for each slot; if it is empty it is set
  /// to those over these words.
  std::vector<float> fits(std::span<const Slot> slots, std::span<const WordId> words,
                          std::vector<double>& normalizers) const;
  /// All but `shared`.
  GroupOpinions opinions(float fit, ContextCosines cosines, std::string_view lemma) const;
  float shared_opinion(std::vector<WordId> nearest_of_other) const;
  Kinship kinship(WordId word) const;

  RankingSources sources_;
  GroupToRank group_;
  std::vector<Surroundings> uses_;
  std::vector<Slot> slots_;
  std::vector<double> normalizers_;
  /// The nearest words by all but `shared`.
  std::vector<WordId> profile_;
  std::vector<RankedWord> nearest_;
};

/// Which of the lists of `fillers` has the words that best fit the slots of the `sample`, when the
/// fit of each list is multiplied by its one of the `priors`.
std::size_t best_fitting(const SlotModel& model, const JoinedCorpus& text,
                         std::span<const Span> sample, std::span<const std::vector<WordId>> fillers,
                         std::span<const double> priors);

/// At most `most` of the items, evenly spread.
template <class T>
std::vector<T> evenly_spread(std::span<const T> items, std::size_t most) {
  std::vector<T> spread;
  const std::size_t count = std::min(most, items.size());
  spread.reserve(count);
  for (std::size_t i = 0; i < count; ++i) spread.push_back(items[i * items.size() / count]);
  return spread;
}

}  // namespace pds
