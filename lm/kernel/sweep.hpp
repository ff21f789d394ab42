#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "lm/kernel/template_matches.hpp"

namespace pds {

/// The lists of a context that it shares with no neighbour in a sweep, the heaviest first.
using OwnLists = std::span<const FillerList* const>;

/// Visits contexts so that those which start with the same lists, the heaviest, come together.
/// Such lists are applied once for all of them.
class Sweep {
 public:
  explicit Sweep(const TemplateMatches& matches) : matches_(matches), own_(matches.stride) {}

  /// Calls `pass.push(list)` and `pass.pop()` so that, at `pass.visit(context, own)`, all of the
  /// context's lists are pushed but its OwnLists.
  template <class Pass>
  void run(std::span<const std::uint32_t> contexts, Pass& pass) {
    order_.assign(contexts.begin(), contexts.end());
    bring_together(order_, 0);
    const ListStore& lists = *matches_.lists;
    const std::size_t stride = matches_.stride;
    std::size_t depth = 0;
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (i + kKeysAhead < order_.size()) {
        prefetch_keys(order_[i + kKeysAhead]);
        pass.prefetch(order_[i + kKeysAhead]);
      }
      if (i + kListsAhead < order_.size()) prefetch_lists(order_[i + kListsAhead]);

      const ListKey* keys = matches_.keys_of(order_[i]);
      std::size_t shared = 0;
      if (i + 1 < order_.size()) {
        const ListKey* next = matches_.keys_of(order_[i + 1]);
        while (shared < stride && keys[shared] != 0 && keys[shared] == next[shared]) ++shared;
      }
      for (; depth < shared; ++depth) pass.push(lists[keys[depth]]);
      std::size_t own = 0;
      for (std::size_t t = depth; t < stride && keys[t] != 0; ++t) own_[own++] = &lists[keys[t]];
      pass.visit(order_[i], OwnLists(own_).first(own));
      for (; depth > shared; --depth) pass.pop();
    }
  }

 private:
  static constexpr std::size_t kKeysAhead = 6;
  static constexpr std::size_t kListsAhead = 2;

  struct Bucket {
    ListKey key;
    std::uint32_t end;
  };

  /// For contexts whose first `depth` lists are the same: a counting sort by the next one. A hash
  /// table numbers the lists as they come, so the order does not depend on the values of the keys.
  void bring_together(std::span<std::uint32_t> contexts, std::size_t depth) {
    if (contexts.size() <= 2 || depth == matches_.stride) return;
    const int bits = std::bit_width(contexts.size()) + 1;
    table_.assign(std::size_t{1} << bits, 0);
    dealt_.resize(std::max(dealt_.size(), contexts.size()));
    const std::size_t first = buckets_.size();
    for (std::size_t i = 0; i < contexts.size(); ++i) {
      const std::uint32_t coming = contexts[std::min(i + 2 * kKeysAhead, contexts.size() - 1)];
      __builtin_prefetch(matches_.keys_of(coming) + depth);
      const ListKey key = matches_.keys_of(contexts[i])[depth];
      std::size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - bits);
      while (table_[slot] != 0 && buckets_[table_[slot] - 1].key != key)
        slot = (slot + 1) & (table_.size() - 1);
      if (table_[slot] == 0) {
        buckets_.push_back({key, 0});
        table_[slot] = buckets_.size();
      }
      dealt_[i] = {contexts[i], table_[slot] - 1};
      ++buckets_[table_[slot] - 1].end;
    }
    std::uint32_t begin = 0;
    for (Bucket& bucket : std::span(buckets_).subspan(first))
      begin += std::exchange(bucket.end, begin);
    for (const auto& [context, bucket] : std::span(dealt_).first(contexts.size()))
      contexts[buckets_[bucket].end++] = context;
    begin = 0;
    for (std::size_t i = first; i < buckets_.size(); ++i) {
      const auto [key, end] = buckets_[i];
      if (key != 0) bring_together(contexts.subspan(begin, end - begin), depth + 1);
      begin = end;
    }
    buckets_.resize(first);
  }

  [[gnu::always_inline]] void prefetch_keys(std::uint32_t context) const {
    __builtin_prefetch(matches_.keys_of(context));
    __builtin_prefetch(matches_.keys_of(context) + std::min<std::size_t>(matches_.stride - 1, 8));
  }
  [[gnu::always_inline]] void prefetch_lists(std::uint32_t context) const {
    const ListKey* keys = matches_.keys_of(context);
    for (std::size_t t = 0; t < matches_.stride && keys[t] != 0; ++t) {
      const auto* list = reinterpret_cast<const char*>(&(*matches_.lists)[keys[t]]);
      __builtin_prefetch(list);
      __builtin_prefetch(list + 64);
    }
  }

  const TemplateMatches& matches_;
  std::vector<std::uint32_t> order_;
  std::vector<const FillerList*> own_;
  /// A stack, with those of each depth.
  std::vector<Bucket> buckets_;
  /// 1 + a place in `buckets_`, or 0.
  std::vector<std::uint32_t> table_;
  /// Each context with its bucket.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> dealt_;
};

}  // namespace pds
