#pragma once

#include "lm/kernel/slot_model.hpp"
#include "lm/kernel/template_model.hpp"

namespace pds {

/// The tuned form of SlotModel::sum_distributions, for a window and a model that have templates.
/// With v_c(b) the product of the weights of b in the templates of context c, it computes
///
///     Z_c    = sum over all b of v_c(b)            in one sweep over all contexts, and then
///     sum(b) = sum over c of v_c(b) / Z_c          in one sweep a group, over the chosen columns.
///
/// Both follow v as lists are applied and taken off, and add up only what each list changes. A
/// context for which that would lose precision is computed on its own, in logarithms.
void sum_context_distributions(const TemplateModel& model, const SumRequest& request,
                               const Runtime& runtime, const GroupSink& sink);

/// About how many bytes that holds for each context of a pass.
std::uint64_t working_bytes_per_context(int order, int window);

}  // namespace pds
