#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lm/ngram/trie_level.hpp"

namespace pds {

/// Many calls of TrieLevel::find, each in a SIMD lane. They take a step each in turn, so that they
/// wait for memory together.
class TrieSearches {
 public:
  explicit TrieSearches(std::size_t most)
      : nodes_(most + kMostLanes), counts_(nodes_.size()), last_words_(nodes_.size()) {}

  void set(std::size_t search, NodeRange siblings, WordId last_word) {
    nodes_[search] = siblings.begin;
    counts_[search] = siblings.size();
    last_words_[search] = last_word;
  }
  /// Does the first `count` searches, whose siblings must not be empty.
  void run(const TrieLevel& level, std::size_t count);
  /// What a search has found, or kNoNode.
  NodeId operator[](std::size_t search) const { return nodes_[search]; }

  static constexpr std::size_t kMostLanes = 16;

 private:
  std::vector<NodeId> nodes_;
  std::vector<std::uint32_t> counts_;
  std::vector<WordId> last_words_;
};

}  // namespace pds
