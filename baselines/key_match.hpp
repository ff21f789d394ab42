#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "similarity/similarity.hpp"

namespace pds {

/// For each target, which of another system's `keys` names it. For "acquire/VERB" that is, in
/// order of preference: "acquire/VERB" or "acquire_VERB"; these in other letter case; "acquire";
/// that in other letter case. Of equally good keys the first wins, since files list frequent words
/// first.
std::vector<std::optional<std::size_t>> match_keys(std::span<const std::string> keys,
                                                   const Vocabulary& vocabulary,
                                                   const TargetSet& targets);

}  // namespace pds
