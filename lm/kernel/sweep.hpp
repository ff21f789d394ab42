#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "lm/kernel/template_matches.hpp"

namespace pds {

/// Visits contexts in the order of their lists, heaviest first. Neighbours in that order start
/// with the same lists, which are applied once for all of them.
class Sweep {
 public:
  explicit Sweep(const TemplateMatches& matches) : matches_(matches) {}

  /// Calls `pass.push(list)` and `pass.pop()` so that, at `pass.visit(context, last)`, all of the
  /// context's lists are pushed but `last`. That is the heaviest one that it shares with no
  /// neighbour, or an empty one: a list that is only read costs less than a push and a pop.
  template <class Pass>
  void run(std::span<const std::uint32_t> contexts, Pass& pass) {
    sort(contexts);
    const ListStore& lists = *matches_.lists;
    const std::size_t stride = matches_.stride;
    std::size_t depth = 0;
    for (std::size_t i = 0; i < order_.size(); ++i) {
      if (i + kKeysAhead < order_.size()) {
        prefetch_keys(order_[i + kKeysAhead].context);
        pass.prefetch(order_[i + kKeysAhead].context);
      }
      if (i + kListsAhead < order_.size()) prefetch_lists(order_[i + kListsAhead].context);

      const ListKey* keys = matches_.keys_of(order_[i].context);
      std::size_t shared = 0;
      if (i + 1 < order_.size()) {
        const ListKey* next = matches_.keys_of(order_[i + 1].context);
        while (shared < stride && keys[shared] != 0 && keys[shared] == next[shared]) ++shared;
      }
      for (; depth < shared; ++depth) pass.push(lists[keys[depth]]);
      const std::size_t own = depth;
      for (std::size_t t = own + 1; t < stride && keys[t] != 0; ++t, ++depth) {
        pass.push(lists[keys[t]]);
      }
      pass.visit(order_[i].context, own < stride && keys[own] != 0 ? lists[keys[own]] : empty_[0]);
      for (; depth > shared; --depth) pass.pop();
    }
  }

 private:
  static constexpr std::size_t kKeysAhead = 6;
  static constexpr std::size_t kListsAhead = 2;
  /// Keys that are copied for sorting; they settle most comparisons.
  static constexpr std::size_t kLeadingKeys = 3;

  struct Entry {
    ListKey leading[kLeadingKeys];
    std::uint32_t context;
  };

  void sort(std::span<const std::uint32_t> contexts) {
    const std::size_t stride = matches_.stride;
    order_.resize(contexts.size());
    for (std::size_t i = 0; i < contexts.size(); ++i) {
      if (i + 2 * kKeysAhead < contexts.size()) prefetch_keys(contexts[i + 2 * kKeysAhead]);
      const ListKey* keys = matches_.keys_of(contexts[i]);
      for (std::size_t t = 0; t < kLeadingKeys; ++t) {
        order_[i].leading[t] = t < stride ? keys[t] : 0;
      }
      order_[i].context = contexts[i];
    }
    std::sort(order_.begin(), order_.end(), [&](const Entry& a, const Entry& b) {
      for (std::size_t t = 0; t < kLeadingKeys; ++t) {
        if (a.leading[t] != b.leading[t]) return a.leading[t] > b.leading[t];
      }
      const ListKey* of_a = matches_.keys_of(a.context);
      const ListKey* of_b = matches_.keys_of(b.context);
      for (std::size_t t = kLeadingKeys; t < stride && (of_a[t] | of_b[t]) != 0; ++t) {
        if (of_a[t] != of_b[t]) return of_a[t] > of_b[t];
      }
      return a.context < b.context;
    });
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
  std::vector<Entry> order_;
  FillerList empty_[1];
};

}  // namespace pds
