#pragma once

#include "baselines/word2vec/word2vec.hpp"
#include "methods/method.hpp"

namespace pds {

/// The embeddings of these settings, from the stage cache if any method has trained them before.
Embeddings cached_embeddings(const MethodContext& context, const Word2vecSettings& settings);

}  // namespace pds
