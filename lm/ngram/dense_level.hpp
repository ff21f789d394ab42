#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>

#include "base/packed_bits.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// What tells an n-gram from its siblings in a DenseLevel. Up to kLongestKeyedByWord it is the last
/// word. Above, it is the rank of the suffix (w2..wm) among the suffix's own siblings, as in
/// tongrams. Ranks rise as last words do, but are far smaller, since few words follow a long
/// history.
using SiblingKey = std::uint32_t;
/// A search by rank must wait for the search for the suffix. The searches for bigrams and trigrams
/// are the long ones, so they run at once.
inline constexpr int kLongestKeyedByWord = 3;

/// The n-grams of one length, with the nodes of a TrieLevel in about two thirds of its bytes.
/// Probabilities have a fixed width. Keys, children and back-offs lie in blocks of 64 nodes, where
/// a mask marks the few nodes that need more bits than the rest, and counting the marks before a
/// node finds its bits. Copies share the data. docs/formats.md has the layout.
class DenseLevel {
 public:
  static constexpr NodeId kBlock = 64;

  struct Layout {
    std::uint32_t size;
    std::uint32_t head_words;        ///< Head::kWords, or kLeafWords on the top order.
    std::uint32_t usual_children;    ///< Of a node that is not marked.
    std::uint32_t probability_base;  ///< Added to the field, gives the bits of a float.
    std::uint32_t probability_bits;
    std::uint32_t implied_bits;
  };
  struct Arrays {
    std::span<const std::uint64_t> heads;
    std::span<const std::uint8_t> bodies;    ///< With kSpareBytes at the end.
    std::span<const std::uint64_t> records;  ///< The probability and implied fields.
    std::span<const float> probabilities;    ///< If there are any, the field indexes them.
    std::span<const float> backoffs;         ///< The distinct values, the commonest first.
  };
  static constexpr std::size_t kSpareBytes = 16;

  /// The words of a block's head, and the parts of its first word. The body holds the low bits of
  /// all 64 keys, and then a value for each mark of the three masks.
  struct Head {
    enum Word : std::uint8_t {
      kShape,
      kFirsts,        ///< The first node's key; above it, that node's first child.
      kKeyMarks,      ///< Keys that have high bits. The values are those bits.
      kChildMarks,    ///< Unusual numbers of children. The values are their running sums.
      kBackoffMarks,  ///< Back-offs other than the commonest. The values are their indexes.
    };
    static constexpr std::uint32_t kWords = 5;
    static constexpr std::uint32_t kLeafWords = 3;
    /// Where each width of six bits starts in the shape.
    enum Width : std::uint8_t { kLowKey = 0, kHighKey = 6, kChildren = 12, kBackoff = 18 };
    /// The bit that says that the first key has been taken from all keys.
    static constexpr int kRelative = 24;
    /// From this bit on, the shape is the byte at which the body starts.
    static constexpr int kBodyStart = 25;
  };

  /// `owner` keeps the arrays alive.
  DenseLevel(const Layout& layout, const Arrays& arrays, std::shared_ptr<const void> owner);

  NodeId size() const { return layout_.size; }
  bool is_top_order() const { return layout_.head_words == Head::kLeafWords; }
  bool is_rounded() const { return !arrays_.probabilities.empty(); }
  /// 0 on level 1, where a word's node is its id.
  SiblingKey key(NodeId node) const { return block_of(node).key(node % kBlock); }
  /// Not on the top order. `node` may be `size()`, for the start of the range.
  [[gnu::always_inline]] NodeRange children(NodeId node) const {
    return block_of(node).children(node % kBlock, layout_.usual_children);
  }
  /// The distinct back-offs, and a node's place among them. Not on the top order.
  std::span<const float> backoffs() const { return arrays_.backoffs; }
  [[gnu::always_inline]] std::uint32_t backoff_index(NodeId node) const {
    return block_of(node).backoff_index(node % kBlock);
  }
  float log10_backoff(NodeId node) const { return backoffs()[backoff_index(node)]; }
  float log10_probability(NodeId node) const {
    const std::uint32_t field = probability_[node];
    return is_rounded() ? arrays_.probabilities[field]
                        : std::bit_cast<float>(layout_.probability_base + field);
  }
  bool is_implied(NodeId node) const { return implied_[node] != 0; }

  /// The one of `siblings` that has the key, or kNoNode.
  NodeId find(NodeRange siblings, SiblingKey sought) const {
    if (siblings.empty()) return kNoNode;
    NodeRange range = TrieLevel::candidates(siblings, sought);
    while (!in_one_block(range)) range = halve(range, sought);
    return find_in_block(range, sought);
  }

  // The steps of `find`, for searches that run side by side. No range is empty.
  static bool in_one_block(NodeRange range) { return (range.begin ^ (range.end - 1)) < kBlock; }
  /// The start of the block at which `halve` cuts a range that is not in one block.
  static NodeId middle(NodeRange range) {
    return (range.begin / kBlock + (range.end - 1) / kBlock + 1) / 2 * kBlock;
  }
  /// Reads one head and no body.
  NodeRange halve(NodeRange range, SiblingKey sought) const {
    const NodeId cut = middle(range);
    // All ones or all zeros, since the compiler would make a branch that cannot be predicted.
    const NodeId upper = -static_cast<NodeId>(block_of(cut).first_key() <= sought);
    return {range.begin + ((cut - range.begin) & upper), cut + ((range.end - cut) & upper)};
  }
  [[gnu::always_inline]] NodeId find_in_block(NodeRange range, SiblingKey sought) const {
    const std::uint32_t place =
        block_of(range.begin).find(range.begin % kBlock, range.size(), sought);
    return place < kBlock ? range.begin / kBlock * kBlock + place : kNoNode;
  }

  [[gnu::always_inline]] void prefetch_head(NodeId node) const {
    __builtin_prefetch(head_of(node));
    __builtin_prefetch(head_of(node) + layout_.head_words - 1);
  }
  /// Reads the head. Few bodies reach into more than three cache lines.
  [[gnu::always_inline]] void prefetch_body(NodeId node) const {
    const std::uint8_t* body = block_of(node).body();
    __builtin_prefetch(body);
    __builtin_prefetch(body + 64);
    if (!is_top_order()) __builtin_prefetch(body + 128);
  }
  [[gnu::always_inline]] void prefetch_probability(NodeId node) const {
    probability_.prefetch(node);
  }

  std::uint64_t bytes() const;
  /// A copy with arrays of its own, in huge pages where the system has them.
  DenseLevel in_huge_pages() const;
  /// As the sections "`name`.*".
  void write(ContainerWriter& writer, const std::string& name) const;
  /// Maps the sections, after checking their checksums and lengths.
  static DenseLevel read(const Container& container, const std::string& name);

 private:
  /// Reads the nodes of one block by their places in it.
  class Block {
   public:
    Block(const std::uint64_t* head, const std::uint8_t* bodies)
        : head_(head), body_(bodies + (head[Head::kShape] >> Head::kBodyStart)) {}

    const std::uint8_t* body() const { return body_; }
    SiblingKey first_key() const { return static_cast<SiblingKey>(head_[Head::kFirsts]); }
    SiblingKey key(std::uint32_t place) const {
      const std::uint32_t low_bits = width(Head::kLowKey);
      const std::uint64_t high =
          value(high_keys_start(), marks_before(Head::kKeyMarks, place), width(Head::kHighKey)) &
          if_marked(Head::kKeyMarks, place);
      return base() + value(0, place, low_bits) + static_cast<SiblingKey>(high << low_bits);
    }
    /// The place of the key among `count` siblings from `place` on, or kBlock. Their keys rise, so
    /// the marked ones come last, and one count of marks serves the whole search.
    [[gnu::always_inline]] std::uint32_t find(std::uint32_t place, std::uint32_t count,
                                              SiblingKey sought) const {
      const std::uint32_t low_bits = width(Head::kLowKey);
      const std::uint64_t rest = sought - base();  // Below the base, it is above every key.
      const std::uint64_t ends = head_[Head::kKeyMarks] >> place | std::uint64_t{2} << (count - 1);
      const std::uint32_t unmarked = std::countr_zero(ends);
      const std::uint32_t high_bits = rest >> low_bits != 0 ? width(Head::kHighKey) : 0;
      const std::uint32_t skipped = high_bits != 0 ? unmarked : 0;
      count = high_bits != 0 ? count - unmarked : unmarked;
      if (count == 0) return kBlock;
      const std::uint32_t lows = (place + skipped) * low_bits;
      const std::uint32_t highs =
          high_keys_start() + marks_before(Head::kKeyMarks, place) * high_bits;
      const auto rest_at = [&](std::uint32_t index) {
        return value(lows, index, low_bits) | std::uint64_t{value(highs, index, high_bits)}
                                                  << low_bits;
      };
      std::uint32_t index = 0;
      for (; count > 1; count -= count / 2) {
        index += count / 2 & -static_cast<std::uint32_t>(rest_at(index + count / 2) <= rest);
      }
      return rest_at(index) == rest ? place + skipped + index : kBlock;
    }
    [[gnu::always_inline]] NodeRange children(std::uint32_t place, std::uint32_t usual) const {
      const std::uint32_t start = children_start();
      const std::uint32_t bits = width(Head::kChildren);
      const std::uint32_t marks = marks_before(Head::kChildMarks, place);
      const std::uint32_t any = marks > 0 ? 1 : 0;
      const NodeId before = value(start, marks - any, bits) & -any;
      const NodeId begin =
          static_cast<NodeId>(head_[Head::kFirsts] >> 32) + (place - marks) * usual + before;
      const NodeId more = value(start, marks, bits) - before - usual;
      return {begin, begin + usual + (more & if_marked(Head::kChildMarks, place))};
    }
    [[gnu::always_inline]] std::uint32_t backoff_index(std::uint32_t place) const {
      const std::uint32_t start =
          children_start() + count_ones(head_[Head::kChildMarks]) * width(Head::kChildren);
      return value(start, marks_before(Head::kBackoffMarks, place), width(Head::kBackoff)) &
             if_marked(Head::kBackoffMarks, place);
    }

   private:
    /// std::popcount is a call into the compiler's library, unless all x86-64 processors that are
    /// too old for the instruction are given up.
    static std::uint32_t count_ones(std::uint64_t bits) {
      bits -= bits >> 1 & 0x5555555555555555;
      bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
      return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
    }
    std::uint32_t width(Head::Width which) const { return head_[Head::kShape] >> which & 63; }
    std::uint32_t marks_before(Head::Word mask, std::uint32_t place) const {
      return count_ones(head_[mask] & ((std::uint64_t{1} << place) - 1));
    }
    /// All ones, or 0.
    std::uint32_t if_marked(Head::Word mask, std::uint32_t place) const {
      return -static_cast<std::uint32_t>(head_[mask] >> place & 1);
    }
    SiblingKey base() const { return (head_[Head::kShape] >> Head::kRelative & 1) * first_key(); }
    std::uint32_t high_keys_start() const { return kBlock * width(Head::kLowKey); }
    std::uint32_t children_start() const {
      return high_keys_start() + count_ones(head_[Head::kKeyMarks]) * width(Head::kHighKey);
    }
    /// Of the run of values that starts at the bit `start`.
    std::uint32_t value(std::uint32_t start, std::uint32_t index, std::uint32_t bits) const {
      const std::uint32_t bit = start + index * bits;
      std::uint64_t window;
      std::memcpy(&window, body_ + bit / 8, sizeof window);
      return static_cast<std::uint32_t>(window >> bit % 8 & ((std::uint64_t{1} << bits) - 1));
    }

    const std::uint64_t* head_;
    const std::uint8_t* body_;
  };

  const std::uint64_t* head_of(NodeId node) const {
    return arrays_.heads.data() + std::size_t{node / kBlock} * layout_.head_words;
  }
  Block block_of(NodeId node) const { return {head_of(node), arrays_.bodies.data()}; }

  Layout layout_;
  Arrays arrays_;
  PackedField probability_, implied_;
  std::shared_ptr<const void> owner_;
};

}  // namespace pds
