#pragma once

#include <vector>

#include "base/runtime.hpp"
#include "lm/kernel/slot_index.hpp"

namespace pds {

/// The n-grams that start with a filler, as a trie in which their first two words have changed
/// places. A node has its log10 rho for a probability.
///
/// In the model, the n-grams of a template that starts with the slot lie all over the trie. Here
/// they lie together, so a model that does not fit in memory can be read in order.
std::vector<TrieLevel> slot_first_trie(const LanguageModel& model, const SlotIndex& index,
                                       const Runtime& runtime);

}  // namespace pds
