#pragma once

#include <filesystem>
#include <span>

#include "lm/ngram/trie.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

inline constexpr FileKind kLanguageModelKind{"language model", 2};

/// What ARPA files write for the logarithm of 0.
inline constexpr float kLog10Zero = -99;

struct WordScore {
  float log10_probability;
  /// Of the longest stored n-gram that ends in the word.
  int length;
};

/// A back-off n-gram model, as a forward trie in the plain layout. Level m holds the m-grams,
/// sorted by (w1..wm); level 1 has every word, and a word's node is its id. With every n-gram the
/// model holds its prefix (w1..wm-1) and its suffix (w2..wm). Levels above the first may be empty.
class LanguageModel : public Trie<TrieLevel> {
 public:
  using Trie::Trie;

  /// The node in level `length + 1` that extends `node` of level `length` by `word`, or kNoNode.
  /// `length` is below `order()`.
  NodeId find_child(int length, NodeId node, WordId word) const {
    return level(length + 1).find(level(length).children(node), word);
  }
  /// The node of an n-gram of at least one word, or kNoNode.
  NodeId find(std::span<const WordId> ngram) const;

  /// log10 p(word | history), straight from the definition of a back-off model. The history is in
  /// the order of the text, and of any length. The fast ways are in lm/ngram/scoring.hpp and
  /// lm/ngram/batch_scoring.hpp.
  double log10_probability(std::span<const WordId> history, WordId word) const;

  void save(const std::filesystem::path& path) const;
  /// The same for a file that holds more than the model. StoredModel opens a file of either layout.
  void write(ContainerWriter& writer) const;
  static LanguageModel read(const Container& container, int threads = 1);
};

}  // namespace pds
