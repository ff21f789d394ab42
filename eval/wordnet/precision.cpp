#include "eval/wordnet/precision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "similarity/neighbors.hpp"

namespace pds {
namespace {

Relation relation_of(const GoldSets& gold, const std::string& lemma) {
  if (std::ranges::binary_search(gold.synonyms, lemma)) return Relation::kSynonym;
  return std::ranges::binary_search(gold.neighbors, lemma) ? Relation::kNeighbor : Relation::kNone;
}

}  // namespace

std::vector<std::vector<JudgedNeighbor>> judge_neighbors(const Similarity& similarity,
                                                         const Vocabulary& vocabulary,
                                                         const TargetSet& targets,
                                                         std::span<const TargetIndex> words,
                                                         const WordNet& wordnet, std::size_t top,
                                                         const Runtime& runtime) {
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
    const GoldSets gold = wordnet.gold(vocabulary.lemma(targets.words[words[i]]));
    for (const Neighbor& neighbor : lists[i]) {
      const std::string_view lemma = vocabulary.lemma(targets.words[neighbor.target]);
      judged[i].push_back({std::string(lemma), relation_of(gold, to_lower(lemma))});
    }
  }
  return judged;
}

double precision_at(std::span<const Relation> ranked, Relation least, int n) {
  const auto top = ranked.first(std::min(ranked.size(), static_cast<std::size_t>(n)));
  const auto hits = std::ranges::count_if(top, [&](Relation one) { return one >= least; });
  return static_cast<double>(hits) / n;
}

}  // namespace pds
