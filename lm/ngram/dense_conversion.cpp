#include "lm/ngram/dense_conversion.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "lm/ngram/dense_packing.hpp"
#include "lm/ngram/plain_level.hpp"
#include "lm/ngram/suffixes.hpp"

// For the n-gram x = w1..wm, with its parent w1..wm-1 and its suffix w2..wm:
//
//   suffix(x) = first_child(suffix(parent(x))) + rank(x)
//
// So both directions go up a level at a time, and keep the suffixes of the level below.
namespace pds {
namespace {

constexpr std::size_t kConversionTask = std::size_t{1} << 16;

/// The most that packing holds beyond the model: the dense levels so far, less the levels let go,
/// and the keys and suffixes in hand.
std::uint64_t memory_to_pack(std::span<const TrieLevel> levels, std::optional<int> bits) {
  constexpr std::uint64_t kBlockBits = 24;  // A node's share of the heads and bodies, with room.
  constexpr std::int64_t kSamples = 8 << 20;
  std::int64_t held = 0;
  std::int64_t most = 0;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const std::uint64_t size = levels[index].size();
    const std::uint64_t suffixes =
        (index > 0 ? levels[index - 1].size() : 0) + (index + 1 < levels.size() ? size : 0);
    most = std::max(most, held + static_cast<std::int64_t>(4 * (size + suffixes)));
    if (index >= 2) held -= static_cast<std::int64_t>(levels[index - 2].bytes());
    const std::uint64_t value_bits = bits.value_or(levels[index].layout().probability_bits);
    held += static_cast<std::int64_t>(size * (value_bits + kBlockBits) / 8);
    most = std::max(most, held + static_cast<std::int64_t>(8 * size));
  }
  return static_cast<std::uint64_t>(most + kSamples);
}

/// With keys in place of the words.
PlainLevel fields_of(const DenseLevel& level, int threads, Progress& progress) {
  const std::size_t histories = level.is_top_order() ? 0 : level.size();
  PlainLevel plain{BigVector<WordId>(level.size()), BigVector<float>(level.size()),
                   BigVector<float>(histories), BigVector<std::uint32_t>(histories),
                   BigVector<std::uint8_t>(level.size())};
  parallel_blocks(level.size(), kConversionTask, threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    for (auto node = static_cast<NodeId>(begin); node < end; ++node) {
                      plain.words[node] = level.key(node);
                      plain.log10_probabilities[node] = level.log10_probability(node);
                      plain.implied[node] = level.is_implied(node) ? 1 : 0;
                      if (level.is_top_order()) continue;
                      plain.log10_backoffs[node] = level.log10_backoff(node);
                      plain.child_counts[node] = level.children(node).size();
                    }
                    progress.advance(end - begin);
                  });
  return plain;
}

/// Turns the ranks of the m-grams into their last words, which are those of their suffixes, and
/// returns the suffixes. `below` are the levels of m - 2 and m - 1 words.
BigVector<NodeId> follow_ranks(std::span<SiblingKey> keys, std::span<const TrieLevel, 2> below,
                               std::span<const NodeId> parent_suffixes, int threads,
                               Progress& progress) {
  constexpr std::size_t kAhead = 24;
  const TrieLevel& middles = below[0];
  const TrieLevel& parents = below[1];
  BigVector<NodeId> suffixes(keys.size());
  parallel_blocks(
      parents.size(), kConversionTask, threads, [&](std::size_t begin, std::size_t end, int) {
        for (auto parent = static_cast<NodeId>(begin); parent < end; ++parent) {
          middles.prefetch_record(parent_suffixes[std::min(parent + kAhead, end - 1)]);
          const NodeId first = middles.first_child(parent_suffixes[parent]);
          const NodeRange nodes = parents.children(parent);
          for (NodeId node = nodes.begin; node < nodes.end; ++node)
            suffixes[node] = first + keys[node];
        }
        const NodeId last = parents.first_child(static_cast<NodeId>(end));
        for (NodeId node = parents.first_child(static_cast<NodeId>(begin)); node < last; ++node) {
          keys[node] = parents.word(suffixes[node]);
        }
        progress.advance(0);
      });
  return suffixes;
}

/// Of the last of `levels`, which has `length` words, at least two. `ranks` as for find_suffixes.
BigVector<NodeId> suffixes_of_last(std::span<const TrieLevel> levels, int length,
                                   std::span<const NodeId> parent_suffixes,
                                   std::span<SiblingKey> ranks, int threads, Progress& progress) {
  BigVector<NodeId> suffixes(levels.back().size());
  if (length == 2) {
    levels.back().decode_words({0, levels.back().size()}, suffixes.data());
  } else {
    find_suffixes(levels.last<3>(), parent_suffixes, ranks, suffixes, threads, progress);
  }
  return suffixes;
}

std::uint64_t memory_to_unpack(const DenseModel& model) {
  constexpr std::uint64_t kPackedBytes = 10;  // A node, with room.
  constexpr std::uint64_t kPlainBytes = 21;   // A node of the level in hand, and its suffix.
  std::uint64_t nodes = 0;
  std::uint64_t most = 0;
  for (int length = 1; length <= model.order(); ++length) {
    nodes += model.level(length).size();
    most = std::max(most, nodes * kPackedBytes + model.level(length).size() * kPlainBytes);
  }
  return most;
}

}  // namespace

DenseModel pack_densely(LanguageModel model, std::optional<int> bits, const Runtime& runtime) {
  if (bits && (*bits < kFewestValueBits || *bits > kMostValueBits)) {
    throw UsageError("a value takes {} to {} bits, not {}", kFewestValueBits, kMostValueBits,
                     *bits);
  }
  Progress progress(runtime, "Packing the language model", model.ngram_count());
  const int order = model.order();
  Vocabulary vocabulary = model.vocabulary();
  Provenance provenance = model.provenance();
  if (bits) provenance.settings += fmt::format(" bits={}", *bits);
  const std::uint64_t mapped = model.bytes();
  std::vector<TrieLevel> levels = std::move(model).take_levels();
  require_memory("packing the language model", mapped + memory_to_pack(levels, bits),
                 "store it with --layout plain");

  std::vector<DenseLevel> dense;
  std::vector<TrieLevel> in_hand;  // The present level, and those below that its suffixes need.
  BigVector<NodeId> suffixes;
  for (int length = 1; length <= order; ++length) {
    in_hand.push_back(std::move(levels[length - 1]));
    const NodeId size = in_hand.back().size();
    BigVector<SiblingKey> keys(size, 0);
    if (length > kLongestKeyedByWord && length == order) {
      find_suffixes(std::span(in_hand).last<3>(), suffixes, keys, {}, runtime.threads, progress);
      suffixes = BigVector<NodeId>();
    } else if (length > 1 && order > kLongestKeyedByWord) {
      suffixes = suffixes_of_last(in_hand, length, suffixes, keys, runtime.threads, progress);
    }
    if (length > 1 && length <= kLongestKeyedByWord) {
      in_hand.back().decode_words({0, size}, keys.data());
    }
    if (length > 2) in_hand.erase(in_hand.begin());
    dense.push_back(pack_dense_level(in_hand.back(), keys, length == order,
                                     length > 1 ? bits : std::nullopt, runtime.threads, progress));
  }
  return {{std::move(vocabulary), std::move(dense), std::move(provenance)}, bits};
}

LanguageModel unpack(const DenseModel& model, const Runtime& runtime) {
  require_memory("unpacking the language model", memory_to_unpack(model), "use a smaller model");
  Progress progress(runtime, "Unpacking the language model", model.ngram_count());
  std::vector<TrieLevel> levels;
  BigVector<NodeId> suffixes;
  for (int length = 1; length <= model.order(); ++length) {
    PlainLevel plain = fields_of(model.level(length), runtime.threads, progress);
    if (length == 1) std::iota(plain.words.begin(), plain.words.end(), WordId{0});
    if (length > kLongestKeyedByWord) {
      suffixes = follow_ranks(plain.words, std::span(levels).last<2>(), suffixes, runtime.threads,
                              progress);
    }
    levels.push_back(pack_level(plain, runtime.threads, progress));
    if (length > 1 && length <= kLongestKeyedByWord && model.order() > kLongestKeyedByWord) {
      suffixes = suffixes_of_last(levels, length, suffixes, {}, runtime.threads, progress);
    }
  }
  return {model.vocabulary(), std::move(levels), model.provenance()};
}

}  // namespace pds
