#pragma once

#include "methods/blend.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// The `top` neighbours of every target, by word id. With `judge`, also their confidence and
/// relation. With a slot model, also the topic of every word.
NeighborTable rank_neighbors(Blend::Result scores, const MethodContext& context, std::size_t top,
                             bool judge);

}  // namespace pds
