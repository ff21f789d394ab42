#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "lm/trie_level.hpp"

namespace pds {

/// Collects the n-grams of a back-off model, shorter ones first but otherwise in any order, and
/// turns them into a trie.
class BackoffTable {
 public:
  /// What an n-gram may take until the trie is made.
  static constexpr std::uint64_t kPeakBytesAnNgram = 56;

  explicit BackoffTable(int order) : levels_(order) {}

  /// Adds the unigram of the next word id.
  void add_word(float log10_probability, float log10_backoff, bool implied);
  /// Adds an n-gram of two words or more, and with their backed-off probabilities the prefixes and
  /// suffixes that it lacks. False if the n-gram is there already.
  bool add(std::span<const WordId> ngram, float log10_probability, float log10_backoff);

  /// Empties the table.
  std::vector<TrieLevel> pack(const Runtime& runtime);

 private:
  /// Entries are numbered in the order of their coming.
  struct Entry {
    NodeId prefix;
    NodeId suffix;
    WordId last_word : 31;
    std::uint32_t implied : 1;
    float log10_probability;
    float log10_backoff;
  };
  struct Level {
    BigVector<Entry> entries;
    /// Open addressing by prefix and last word, at most half full.
    BigVector<NodeId> slots = BigVector<NodeId>(16, kNoNode);

    NodeId& slot_of(NodeId prefix, WordId last_word);
  };

  /// The entry of `length` words that extends `prefix` by `word`; an implied one if it is new.
  NodeId extend(int length, NodeId prefix, WordId word);

  std::vector<Level> levels_;
};

}  // namespace pds
