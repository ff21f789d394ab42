#include "thesaurus/builder/ranking.hpp"

#include <cmath>
#include <numeric>

#include "similarity/relations/relations.hpp"

namespace pds {
namespace {

std::vector<StoredNeighbor> in_word_ids(std::span<const Neighbor> list,
                                        std::span<const WordId> words) {
  std::vector<StoredNeighbor> stored;
  stored.reserve(list.size());
  for (const Neighbor& neighbor : list) stored.push_back({words[neighbor.target], neighbor.score});
  return stored;
}

void add_confidences(const NeighborLists& lists, const TargetSet& targets, const SlotModel& model,
                     const MethodContext& context, NeighborTable& table) {
  const PairFeatures features(context.corpus, targets, lists, {},
                              model.defaults().answers_prompts ? &model : nullptr, context.runtime);
  const std::vector<PairJudgement> judged =
      judge_pairs(features, targets.pos, /*consult_wordnet=*/true, context.runtime);
  table.confidences.resize(table.lists.size());
  for (TargetIndex a = 0; a < lists.size(); ++a) {
    for (const Neighbor& b : std::span(lists[a]).first(table.lists[targets.words[a]].size())) {
      const PairJudgement& pair = judged[*features.index().find(a, b.target)];
      table.confidences[targets.words[a]].push_back(
          pair.opposite ? kOppositeMark : std::lround(pair.confidence * kConfidenceSteps));
    }
  }
}

}  // namespace

NeighborTable rank_neighbors(Blend::Result scores, const MethodContext& context, std::size_t top,
                             bool judge) {
  NeighborTable table;
  table.lists.resize(context.corpus.vocabulary().size());
  table.supports.resize(table.lists.size());
  if (!scores.hubness.empty()) table.hubness.resize(table.lists.size());
  if (!scores.cut_words.empty()) {
    table.cut_words = scores.cut_words[0];
    table.cut_words.levels.assign(table.lists.size(), NAN);
  }
  if (!scores.profiles.empty()) table.profiles.resize(table.lists.size());
  for (std::size_t set = 0; set < context.targets.size(); ++set) {
    const std::vector<WordId>& words = context.targets[set].words;
    std::vector<TargetIndex> all(words.size());
    std::iota(all.begin(), all.end(), 0);
    const NeighborLists lists =
        nearest_neighbors(*scores.similarities[set], all,
                          judge ? std::max(top, PairFeatures::kListLength) : top, context.runtime);
    scores.similarities[set].reset();
    for (const TargetIndex a : all) {
      const auto kept = std::span(lists[a]).first(std::min(top, lists[a].size()));
      for (const Neighbor& neighbor : kept) table.supports[words[a]].push_back(neighbor.support);
      table.lists[words[a]] = in_word_ids(kept, words);
      if (!scores.profiles.empty())
        table.profiles[words[a]] = in_word_ids(scores.profiles[set][a], words);
      if (!scores.cut_words.empty())
        table.cut_words.levels[words[a]] = scores.cut_words[set].levels[a];
      if (!scores.hubness.empty()) table.hubness[words[a]] = scores.hubness[set][a];
    }
    if (judge)
      add_confidences(lists, context.targets[set], *scores.models.front()(), context, table);
  }
  if (!scores.models.empty()) table.topics = topic_vectors(context.corpus, context.runtime);
  return table;
}

}  // namespace pds
