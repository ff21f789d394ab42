#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// Collects the n-grams of a back-off model, shorter ones first but otherwise in any order, and
/// turns them into a trie.
class BackoffTable {
 public:
  /// What an n-gram may take until the trie is made.
  static constexpr std::uint64_t kPeakBytesAnNgram = 56;

  struct Values {
    float log10_probability;
    float log10_backoff;
  };

  explicit BackoffTable(int order) : levels_(order) {}

  /// Adds the unigram of the next word id.
  void add_word(Values values, bool implied);
  /// Adds n-grams of `length` words, 2 or more, which lie one after another in `words`, and with
  /// their backed-off probabilities the prefixes and suffixes that they lack. Stops at an n-gram
  /// that is there already, and returns the number added. A hundred or so at a time are fastest.
  std::size_t add(int length, std::span<const WordId> words, std::span<const Values> values);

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

  /// Fetches into the cache what `extend` reads for each of `keys`, a prefix and a word.
  void warm(int length, std::span<const std::pair<NodeId, WordId>> keys) const;
  /// The entry of `length` words that extends `prefix` by `word`; an implied one if it is new.
  NodeId extend(int length, NodeId prefix, WordId word);

  std::vector<Level> levels_;
};

}  // namespace pds
