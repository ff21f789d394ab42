#include "thesaurus/builder/ranking.hpp"

#include <cmath>

#include "similarity/relations/relations.hpp"

namespace pds {
namespace {

void add_confidences(const NeighborLists& lists, const TargetSet& targets, const SlotModel& model,
                     const MethodContext& context, NeighborTable& table) {
  const PairFeatures features(context.corpus, targets, lists, {}, &model, context.runtime);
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
  NeighborTable table{.steps = std::move(scores.sections)};
  table.lists.resize(context.corpus.vocabulary().size());
  table.supports.resize(table.lists.size());
  for (std::size_t set = 0; set < context.targets.size(); ++set) {
    const std::vector<WordId>& words = context.targets[set].words;
    const NeighborLists lists =
        nearest_neighbors(*scores.similarities[set],
                          judge ? std::max(top, PairFeatures::kListLength) : top, context.runtime);
    scores.similarities[set].reset();
    for (TargetIndex a = 0; a < words.size(); ++a) {
      const auto kept = std::span(lists[a]).first(std::min(top, lists[a].size()));
      table.lists[words[a]].reserve(kept.size());
      for (const auto& [b, score, support] : kept) {
        table.lists[words[a]].push_back({words[b], score});
        table.supports[words[a]].push_back(support);
      }
    }
    if (judge)
      add_confidences(lists, context.targets[set], *scores.models.front()(), context, table);
  }
  if (!scores.models.empty()) table.topics = topic_vectors(context.corpus, context.runtime);
  return table;
}

}  // namespace pds
