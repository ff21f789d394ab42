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
/// Both follow v as lists are applied and taken off, and add up only what each list changes. A
/// context for which that would lose precision is computed on its own, in logarithms.
///
/// It holds about `working_bytes`; less means more passes.
void sum_context_distributions(const TemplateModel& model, std::span<const WordId> tokens,
                               int window, const SumRequest& request, std::uint64_t working_bytes,
                               const Runtime& runtime, const GroupSink& sink);

/// About how many bytes that holds for each context of a pass.
std::uint64_t working_bytes_per_context(int order, int window);

}  // namespace pds
