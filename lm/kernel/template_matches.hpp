#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/kernel/filler_lists.hpp"
#include "lm/kernel/template_model.hpp"

namespace pds {

/// Numbers the templates of a window: (0, 1), (0, 2), ..., (1, 0), (1, 1), ...
struct TemplateShapes {
  int order;
  int window;

  int most_left() const { return most_right(0); }
  int most_right(int left) const { return std::min(window, order - 1 - left); }
  /// The number of template (left, 0); (left, right) has this plus `right`.
  int first_of(int left) const {
    int number = -1;
    for (int shorter = 0; shorter < left; ++shorter) number += most_right(shorter) + 1;
    return number;
  }
  int count() const { return first_of(most_left() + 1); }
};

/// The filler lists of many contexts. Contexts that have a template in common share its list.
struct TemplateMatches {
  std::size_t stride;
  /// `stride` keys a context: its lists, heaviest first, then zeros.
  WorkVector<ListKey> keys;
  /// For each context, the log10 weights of the templates whose only filler is the observed word.
  /// Those are most of the long ones, and get no list.
  WorkVector<double> log10_observed_only;
  std::unique_ptr<ListStore> lists;

  const ListKey* keys_of(std::size_t context) const { return keys.data() + context * stride; }
};

/// What is the same for all the contexts of a request.
struct Matching {
  const TemplateModel& model;
  const ColumnOrder& columns;
  int window;
  /// Every log10 weight is divided by it.
  double temperature;
  const Runtime& runtime;
  /// Is advanced by one for each context and number of left words.
  Progress& progress;
};

/// Sorts the contexts at `positions` by their words and walks them down the trie together, for each
/// number of left words. The walks go through the trie side by side, from its start to its end.
/// Throws TooManyLists if the lists take more than `most_list_bytes`.
TemplateMatches match_templates(const Matching& matching, std::span<const WordId> tokens,
                                std::span<const Position> positions, std::uint64_t most_list_bytes);

}  // namespace pds
