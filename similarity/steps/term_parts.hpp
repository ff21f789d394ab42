#pragma once

#include <vector>

#include "base/runtime.hpp"
#include "corpus/terms/terms.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// For each target, those that its list must not have.
using BarredNeighbors = std::vector<std::vector<TargetIndex>>;

/// A term and a word or term inside it are barred from each other's lists, since spelling, topic
/// and a pretrained model find them alike for that alone. But a term may list a part that is among
/// its very nearest `by_contexts`, a score that sees only the text around them and may be null.
BarredNeighbors parts_to_bar(const TargetSet& targets, const Terms& terms,
                             const Similarity* by_contexts, const Runtime& runtime);

}  // namespace pds
