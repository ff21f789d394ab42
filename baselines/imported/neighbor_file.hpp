#pragma once

#include <filesystem>
#include <span>

#include "base/runtime.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// Another system's neighbour lists as a method. The file has a row a pair: word, neighbour and,
/// optionally, a score (without one, a word's rows are in rank order). Words are matched to targets
/// as by `match_keys`. A target that the file never names is not covered, and a pair that it does
/// not list scores below every pair that it does.
Similarities neighbor_file_similarities(const std::filesystem::path& path,
                                        const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets, const Runtime& runtime);

}  // namespace pds
