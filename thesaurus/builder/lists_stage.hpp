#pragma once

#include "methods/pds_plus.hpp"
#include "methods/registry.hpp"
#include "thesaurus/builder/lists_size.hpp"
#include "thesaurus/builder/ranking.hpp"

namespace pds {

/// The task that ends a build.
inline constexpr std::string_view kThesaurusTask = "thesaurus";

/// The last stage of a build: the `top` neighbours of every target. It refers to the `method`.
inline StagePointer<NeighborTable> lists_stage(const ConfiguredMethod& method,
                                               const MethodContext& context, std::size_t top) {
  const auto scores = method.method->stage(context);
  const bool judge = why_no_confidence(method.type, method.settings, method.tokens).empty();
  const std::uint64_t bytes = lists_bytes(context, top, judge);
  return make_stage<NeighborTable>(
      {std::string(kThesaurusTask), {{bytes}}, {scores}}, {[=](const Runtime& runtime) {
        return rank_neighbors(scores->take(runtime), context.with(runtime), top, judge);
      }});
}

}  // namespace pds
