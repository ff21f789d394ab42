#include "thesaurus/builder/lists_stage.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "methods/pds_plus.hpp"
#include "similarity/relations/relations.hpp"
#include "similarity/senses/topics.hpp"

namespace pds {
namespace {

void add_confidences(const NeighborLists& lists, const TargetSet& targets,
                     const OtherText& other_text, const MethodContext& context,
                     NeighborTable& table) {
  const PairFeatures features(context.corpus, targets, lists, {}, other_text, context.runtime);
  const std::vector<PairJudgement> judged =
      judge_pairs(features, targets.pos, /*consult_wordnet=*/true, context.runtime);
  table.confidences.resize(table.lists.size());
  parallel_for(lists.size(), context.runtime.threads, [&](std::size_t a, int) {
    for (const Neighbor& b : std::span(lists[a]).first(table.lists[targets.words[a]].size())) {
      const PairJudgement& pair = judged[*features.index().find(a, b.target)];
      table.confidences[targets.words[a]].push_back(
          pair.opposite ? kOppositeMark : std::lround(pair.confidence * kConfidenceSteps));
    }
  });
}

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
    const auto outside = scores.similarities[set]->outside();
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
      add_confidences(lists, context.targets[set], {outside.get(), scores.models.front()().get()},
                      context, table);
  }
  if (!scores.models.empty()) table.topics = topic_vectors(context.corpus, context.runtime);
  return table;
}

/// About the memory in which `rank_neighbors` makes the lists of a thesaurus and they are stored.
std::uint64_t lists_bytes(const MethodContext& context, std::size_t top, bool judge) {
  // An entry with its support and confidence, which are copied for storing; the lists of a word.
  constexpr std::uint64_t kStoredEntry = 13;
  constexpr std::uint64_t kStoredWord = 200;
  constexpr std::uint64_t kJudgedPair = 128;
  // The contexts of the words whose support is counted together; those that tell a word's topics.
  constexpr std::uint64_t kSupportSlots = 10 << 20;
  constexpr std::uint64_t kTopicContext = 14;
  constexpr std::uint64_t kMostTopicContexts = 500;

  const Vocabulary& vocabulary = context.corpus.vocabulary();
  const std::uint64_t tokens = vocabulary.total() * sizeof(WordId);
  std::uint64_t stored = kStoredWord * vocabulary.size();
  // The topics and the sets are worked on one after another.
  std::uint64_t working = 3 * sizeof(TopicVector) * vocabulary.size();
  for (WordId word = 0; word < vocabulary.size(); ++word)
    working += kTopicContext * std::min(vocabulary.count(word), kMostTopicContexts);
  const std::size_t listed = judge ? std::max(top, PairFeatures::kListLength) : top;
  for (const TargetSet& set : context.targets) {
    const std::size_t words = set.size();
    stored += kStoredEntry * words * std::min(top, words);
    // Support chooses among about twice as many.
    const std::uint64_t ranking =
        kSupportSlots + ranking_bytes(words, words, 2 * listed + 30, context.runtime.threads);
    // Judging reads the tokens in order, so it has their room too.
    const std::uint64_t judging = judge ? kJudgedPair * words * std::min(listed, words) : 0;
    working = std::max({working, ranking, std::max(judging, tokens) - tokens});
  }
  return stored + working;
}

}  // namespace

std::string why_no_confidence(const ConfiguredMethod& method, const Corpus& corpus) {
  const std::string why = why_no_confidence(method.type, method.settings, method.tokens);
  return why.empty() ? why_not_judged(corpus.language(), corpus.vocabulary()) : why;
}

StagePointer<NeighborTable> lists_stage(const ConfiguredMethod& method,
                                        const MethodContext& context, std::size_t top) {
  const auto scores = method.method->stage(context);
  const bool judge = why_no_confidence(method, context.corpus).empty();
  const std::uint64_t bytes = lists_bytes(context, top, judge);
  return make_stage<NeighborTable>(
      {std::string(kThesaurusTask), {{bytes}}, {scores}}, {[=](const Runtime& runtime) {
        return rank_neighbors(scores->take(runtime), context.with(runtime), top, judge);
      }});
}

}  // namespace pds
