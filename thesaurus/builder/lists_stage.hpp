#pragma once

#include "methods/registry.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// The task that ends a build.
inline constexpr std::string_view kThesaurusTask = "thesaurus";

/// The last stage of a build: the `top` neighbours of every target, by word id. It also gives their
/// confidence and relation where those apply, and with a slot model the topic of every word. It
/// refers to the `method`.
StagePointer<NeighborTable> lists_stage(const ConfiguredMethod& method,
                                        const MethodContext& context, std::size_t top);

/// Why those lists get no confidence, and what to do. Empty if they do.
std::string why_no_confidence(const ConfiguredMethod& method, const Corpus& corpus);

}  // namespace pds
