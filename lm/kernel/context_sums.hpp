#pragma once

#include "lm/kernel/group_sums.hpp"
#include "lm/kernel/template_model.hpp"

namespace pds {

/// The tuned form of `sum_one_by_one`, for contexts of `window` words a side in `tokens`.
/// With v_c(b) the product of the weights of b in the templates of context c, it computes
///
///     Z_c    = sum over all b of v_c(b)            in one sweep over all contexts, and then
///     sum(b) = sum over c of v_c(b) / Z_c          in one sweep a group, over the chosen columns.
///
/// In both, contexts that have lists in common share the work on them, and a list costs only its
/// own length. A context for which that would lose precision is computed on its own.
///
/// It takes as many groups in a pass as fit in `working_bytes`, and no result depends on that.
void sum_context_distributions(const TemplateModel& model, std::span<const WordId> tokens,
                               int window, const SumRequest& request, std::uint64_t working_bytes,
                               const Runtime& runtime, const GroupSink& sink);

/// About what a pass over so many contexts of a corpus holds.
std::uint64_t pass_bytes(std::uint64_t contexts, std::uint64_t tokens, int order, int window);

}  // namespace pds
