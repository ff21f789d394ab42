#pragma once

#include <algorithm>
#include <cstdint>

#include "methods/method.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/relations/pair_features.hpp"
#include "similarity/senses/topics.hpp"

namespace pds {

/// About the memory in which `rank_neighbors` makes the lists of a thesaurus and they are stored.
inline std::uint64_t lists_bytes(const MethodContext& context, std::size_t top, bool judge) {
  // An entry with its support and confidence, which are copied for storing; the lists of a word.
  constexpr std::uint64_t kStoredEntry = 13;
  constexpr std::uint64_t kStoredWord = 200;
  constexpr std::uint64_t kJudgedPair = 112;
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

}  // namespace pds
