#pragma once

#include <array>

#include "corpus/corpus.hpp"
#include "similarity/relations/pair_index.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {

/// One sentence that asks for a word's opposite, and one that asks for its meaning.
inline constexpr std::size_t kPrompts = 2;

/// For each pair and prompt, the log probability that a pretrained model answers the one word
/// with the other, among the partners of the first: from the lower target, and from the higher.
using PromptAnswers = std::vector<std::array<std::array<float, 2>, kPrompts>>;

/// The corpus's language must have prompts.
PromptAnswers ask_prompts(const SlotModel& model, const Corpus& corpus, const TargetSet& targets,
                          const PairIndex& pairs, const Runtime& runtime);

}  // namespace pds
