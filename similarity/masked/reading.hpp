#pragma once

#include "base/stages/stage_cache.hpp"
#include "similarity/masked/cover.hpp"
#include "similarity/masked/encoder.hpp"
#include "similarity/masked/word_vectors.hpp"

namespace pds {

/// Has the model read the `stretches` as they were written. That is the long part of a build, so
/// its results go to `cache` a few seconds' worth at a time. An English word may also
/// fill a slot in a form that the stretches lack.
WordVectors read_stretches(const MaskedModel& model, const Corpus& corpus,
                           std::span<const Stretch> stretches, StageCache& cache,
                           const Runtime& runtime);

}  // namespace pds
