#include "lm/arpa/backoff_table.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/ngram/plain_level.hpp"

namespace pds {
namespace {

constexpr std::size_t kNodesInTask = std::size_t{1} << 16;

std::size_t hash_of(NodeId prefix, WordId last_word) {
  return mix_bits(std::uint64_t{prefix} << 32 | last_word);
}

}  // namespace

NodeId& BackoffTable::Level::slot_of(NodeId prefix, WordId last_word) {
  for (std::size_t place = hash_of(prefix, last_word);; ++place) {
    NodeId& slot = slots[place & (slots.size() - 1)];
    if (slot == kNoNode) return slot;
    if (entries[slot].prefix == prefix && entries[slot].last_word == last_word) return slot;
  }
}

void BackoffTable::add_word(Values values, bool implied) {
  BigVector<Entry>& words = levels_.front().entries;
  words.push_back({0, 0, static_cast<WordId>(words.size()), implied, values.log10_probability,
                   values.log10_backoff});
}

// GCC drops the calls of a function that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void BackoffTable::warm(
    int length, std::span<const std::pair<NodeId, WordId>> keys) const {
  const Level& level = levels_[length - 1];
  const std::size_t mask = level.slots.size() - 1;
  for (const auto& [prefix, word] : keys)
    __builtin_prefetch(&level.slots[hash_of(prefix, word) & mask]);
  for (const auto& [prefix, word] : keys) {
    for (std::size_t place = hash_of(prefix, word); level.slots[place & mask] != kNoNode; ++place) {
      __builtin_prefetch(&level.entries[level.slots[place & mask]]);
    }
  }
}

NodeId BackoffTable::extend(int length, NodeId prefix, WordId word) {
  if (length == 1) return word;
  Level& level = levels_[length - 1];
  NodeId& slot = level.slot_of(prefix, word);
  if (slot != kNoNode) return slot;

  const BigVector<Entry>& shorter = levels_[length - 2].entries;
  const NodeId suffix = extend(length - 1, shorter[prefix].suffix, word);
  const auto added = static_cast<NodeId>(level.entries.size());
  if (added == kNoNode - 1) throw Error("the model has more than {} {}-grams", added, length);
  level.entries.push_back({prefix, suffix, word, 1,
                           shorter[prefix].log10_backoff + shorter[suffix].log10_probability, 0});
  slot = added;
  if (2 * level.entries.size() > level.slots.size()) {
    const std::size_t size = 2 * level.slots.size();
    level.slots = BigVector<NodeId>();
    level.slots.assign(size, kNoNode);
    for (NodeId node = 0; node <= added; ++node) {
      std::size_t place = hash_of(level.entries[node].prefix, level.entries[node].last_word);
      while (level.slots[place & (size - 1)] != kNoNode) ++place;
      level.slots[place & (size - 1)] = node;
    }
  }
  return added;
}

std::size_t BackoffTable::add(int length, std::span<const WordId> words,
                              std::span<const Values> values) {
  // All the n-grams go down a level together, so that their waits for memory overlap.
  std::vector<std::pair<NodeId, WordId>> keys(values.size());
  for (int m = 1; m <= length; ++m) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const auto [prefix, word] = keys[index];
      keys[index] = {m > 1 ? extend(m - 1, prefix, word) : 0, words[index * length + m - 1]};
    }
    if (m > 1) warm(m, keys);
  }
  if (length > 2) {
    auto suffixes = keys;
    for (auto& key : suffixes) key.first = levels_[length - 2].entries[key.first].suffix;
    warm(length - 1, suffixes);
  }
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const NodeId node = extend(length, keys[index].first, keys[index].second);
    Entry& entry = levels_[length - 1].entries[node];
    if (!entry.implied) return index;
    entry.implied = 0;
    entry.log10_probability = values[index].log10_probability;
    entry.log10_backoff = values[index].log10_backoff;
  }
  return keys.size();
}

std::vector<TrieLevel> BackoffTable::pack(const Runtime& runtime) {
  Progress progress(runtime, "Sorting the n-grams", levels_.size());
  const auto in_blocks = [&](std::size_t count, int threads, const auto& step) {
    parallel_blocks(count, kNodesInTask, threads, [&](std::size_t begin, std::size_t end, int) {
      for (std::size_t index = begin; index < end; ++index) step(index);
      progress.advance(0);
    });
  };
  for (Level& level : levels_) level.slots = BigVector<NodeId>();
  std::vector<TrieLevel> packed;
  PlainLevel parents;
  BigVector<NodeId> places = {0};  // In the trie, of the entries one word shorter.
  for (Level& level : levels_) {
    BigVector<Entry> entries = std::move(level.entries);
    const std::size_t size = entries.size();
    // A counting sort by parent leaves only siblings to compare.
    BigVector<NodeId> ends(places.size(), 0);
    in_blocks(size, runtime.threads,
              [&](std::size_t entry) { entries[entry].prefix = places[entries[entry].prefix]; });
    in_blocks(size, 1, [&](std::size_t entry) { ++ends[entries[entry].prefix]; });
    if (&level != &levels_.front()) {
      parents.child_counts = ends;
      packed.push_back(pack_level(parents, runtime.threads, progress));
      progress.advance();
    }
    parents = {};
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), NodeId{0});
    BigVector<std::uint64_t> sorted(size);  // The last word, then the entry.
    in_blocks(size, 1, [&](std::size_t entry) {
      sorted[ends[entries[entry].prefix]++] = std::uint64_t{entries[entry].last_word} << 32 | entry;
    });
    in_blocks(ends.size(), runtime.threads, [&](std::size_t parent) {
      std::sort(sorted.data() + (parent > 0 ? ends[parent - 1] : 0), sorted.data() + ends[parent]);
    });

    const bool top = &level == &levels_.back();
    places = BigVector<NodeId>(size);
    parents = {BigVector<WordId>(size),
               BigVector<float>(size),
               BigVector<float>(top ? 0 : size),
               {},
               BigVector<std::uint8_t>(size)};
    in_blocks(size, runtime.threads, [&](std::size_t node) {
      const auto number = static_cast<NodeId>(sorted[node]);
      const Entry& entry = entries[number];
      places[number] = static_cast<NodeId>(node);
      parents.words[node] = entry.last_word;
      parents.log10_probabilities[node] = entry.log10_probability;
      if (!top) parents.log10_backoffs[node] = entry.log10_backoff;
      parents.implied[node] = entry.implied;
    });
  }
  packed.push_back(pack_level(parents, runtime.threads, progress));
  progress.advance();
  return packed;
}

}  // namespace pds
