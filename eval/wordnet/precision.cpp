#include "eval/wordnet/precision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "similarity/neighbors.hpp"

namespace pds {
namespace {

Relation relation_of(const GoldSets& gold, const std::string& lemma) {
  if (std::binary_search(gold.synonyms.begin(), gold.synonyms.end(), lemma)) {
    return Relation::kSynonym;
  }
  const bool near = std::binary_search(gold.neighbors.begin(), gold.neighbors.end(), lemma);
  return near ? Relation::kNeighbor : Relation::kNone;
}

}  // namespace

std::vector<std::vector<JudgedNeighbor>> judge_neighbors(const Similarity& similarity,
                                                         const Vocabulary& vocabulary,
                                                         const TargetSet& targets,
                                                         std::span<const TargetIndex> words,
                                                         std::span<const GoldSets> gold,
                                                         std::size_t top, const Runtime& runtime) {
  const auto lists = nearest_neighbors(similarity, words, top, runtime);
  const auto padded = std::ranges::count_if(
      lists, [](const auto& list) { return !list.empty() && list.back().score == 0; });
  if (padded > 0) {
    runtime.observer->note(fmt::format(
        "{} of {} {} lists end in words that score 0, which are ranked by frequency alone", padded,
        lists.size(), pos_name(targets.pos)));
  }
  std::vector<std::vector<JudgedNeighbor>> judged(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const Neighbor& neighbor : lists[i]) {
      const std::string_view lemma = vocabulary.lemma(targets.words[neighbor.target]);
      judged[i].push_back({std::string(lemma), relation_of(gold[i], to_lower(lemma))});
    }
  }
  return judged;
}

int hits_at(std::span<const Relation> ranked, Relation least, int n) {
  const auto top = ranked.first(std::min(ranked.size(), static_cast<std::size_t>(n)));
  return static_cast<int>(
      std::count_if(top.begin(), top.end(), [&](Relation relation) { return relation >= least; }));
}

}  // namespace pds
