#pragma once

#include <functional>
#include <string>

#include "methods/method.hpp"

namespace pds {

/// Matrices above this size in all are not worth their disk space.
inline constexpr std::uint64_t kMaxCachedScoreBytes = std::uint64_t{1} << 30;

/// `compute`'s scores through the stage cache, for a costly method that covers every target.
/// `settings` and `sources` must say all that decides them, the corpus and the targets aside.
Similarities cached_scores(const MethodContext& context, const std::string& settings,
                           const SourcePaths& sources,
                           const std::function<Similarities(const Runtime&)>& compute);
/// Where the cache keeps them.
StageKey scores_key(const MethodContext& context, const std::string& settings,
                    const SourcePaths& sources);

}  // namespace pds
