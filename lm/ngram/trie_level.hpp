#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>

#include "base/packed_bits.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {

/// An n-gram's place among those of its length, which are sorted by their word ids.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

struct NodeRange {
  NodeId begin = 0;
  NodeId end = 0;
  std::uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
};

/// The n-grams of one length, bit-packed and read-only. Last words lie in an array of their own,
/// so that a search touches few cache lines; all else about a node is one record. Copies share
/// the data.
class TrieLevel {
 public:
  /// Nodes that count their first child from the same base.
  static constexpr NodeId kBlock = 256;

  /// The widths of the fields. A record holds the last four, in this order.
  struct Layout {
    std::uint32_t size;              ///< Nodes. One more record ends the last node's children.
    std::uint32_t probability_base;  ///< Added to the field, gives the bits of a float.
    std::uint32_t word_bits;
    std::uint32_t child_bits;
    std::uint32_t backoff_bits;
    std::uint32_t probability_bits;
    std::uint32_t implied_bits;
    std::uint32_t record_bits() const {
      return child_bits + backoff_bits + probability_bits + implied_bits;
    }
  };
  struct Arrays {
    std::span<const std::uint64_t> words;
    std::span<const std::uint64_t> records;
    std::span<const NodeId> child_bases;  ///< One a block.
    std::span<const float> backoffs;      ///< The distinct values, which records index.
  };

  /// `owner` keeps the arrays alive.
  TrieLevel(const Layout& layout, const Arrays& arrays, std::shared_ptr<const void> owner);

  const Layout& layout() const { return layout_; }
  NodeId size() const { return layout_.size; }
  /// The n-gram's last word.
  WordId word(NodeId node) const { return word_[node]; }
  /// Where the node's children start in the next level. `node` may be `size()`.
  NodeId first_child(NodeId node) const {
    return arrays_.child_bases[node / kBlock] + child_[node];
  }
  /// The n-grams that are one word longer, sorted by that word. Empty on the top order.
  NodeRange children(NodeId node) const { return {first_child(node), first_child(node + 1)}; }
  float log10_probability(NodeId node) const {
    return std::bit_cast<float>(layout_.probability_base + probability_[node]);
  }
  /// 0 where the model has none, and on the top order.
  float log10_backoff(NodeId node) const { return arrays_.backoffs[backoff_[node]]; }
  /// The distinct back-offs, and a node's place among them.
  std::span<const float> backoffs() const { return arrays_.backoffs; }
  std::uint32_t backoff_index(NodeId node) const { return backoff_[node]; }
  /// True if an imported model lacked this n-gram, which is here as a part of a longer one.
  bool is_implied(NodeId node) const { return implied_[node] != 0; }

  /// The siblings among which `last_word` can be. Their words rise from 0 or more, so it is one
  /// of the first `last_word + 1`: few, for a frequent word.
  static NodeRange candidates(NodeRange siblings, WordId last_word) {
    return {siblings.begin, siblings.begin + std::min(siblings.size(), last_word + 1)};
  }
  /// The one of `siblings` that ends in `last_word`, or kNoNode.
  NodeId find(NodeRange siblings, WordId last_word) const {
    if (siblings.empty()) return kNoNode;
    NodeId node = siblings.begin;
    // The number of steps does not depend on the comparisons, so they need no branch.
    for (std::uint32_t count = candidates(siblings, last_word).size(); count > 1;) {
      const std::uint32_t half = count / 2;
      node = word(node + half) <= last_word ? node + half : node;
      count -= half;
    }
    return word(node) == last_word ? node : kNoNode;
  }
  /// The last words as they are stored: `word_bits` each, and some spare bytes.
  std::span<const std::uint64_t> packed_words() const { return arrays_.words; }
  /// Writes the last words of `nodes` to `out`.
  void decode_words(NodeRange nodes, WordId* out) const {
    const PackedField words = word_;  // A copy that the stores cannot alias.
    for (NodeId node = nodes.begin; node < nodes.end; ++node) *out++ = words[node];
  }

  /// Ahead of `word` and `find`.
  [[gnu::always_inline]] void prefetch_word(NodeId node) const { word_.prefetch(node); }
  /// Ahead of `children` and the two values.
  [[gnu::always_inline]] void prefetch_record(NodeId node) const {
    child_.prefetch(node);
    __builtin_prefetch(arrays_.child_bases.data() + node / kBlock);
  }

  [[gnu::always_inline]] void prefetch_probability(NodeId node) const {
    probability_.prefetch(node, (layout_.child_bits + layout_.backoff_bits) / 8);
  }
  /// A record may cross into the next cache line, and `children` reads the next record too.
  [[gnu::always_inline]] void prefetch_record_end(NodeId node) const {
    child_.prefetch(node + 1, 7);
  }

  std::uint64_t bytes() const;
  /// A copy with arrays of its own, in huge pages where the system has them.
  TrieLevel in_huge_pages() const;
  /// As the sections "`name`.*".
  void write(ContainerWriter& writer, const std::string& name) const;
  /// Maps the sections, after checking their checksums and lengths.
  static TrieLevel read(const Container& container, const std::string& name);

 private:
  Layout layout_;
  Arrays arrays_;
  PackedField word_, child_, backoff_, probability_, implied_;
  std::shared_ptr<const void> owner_;
};

}  // namespace pds
