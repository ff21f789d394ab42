#pragma once

#include <vector>

#include "similarity/senses/use_space.hpp"

// A use as a vector of three views: what its sentence is about, the two tokens next to it, and
// which words could stand in its place.
namespace pds {

UseSpace::Vectors three_views(const UseSample& sample, std::vector<WordId> substitutes);

/// The common words of the sample's part of speech that are highest in its profile.
std::vector<WordId> likeliest_substitutes(const UseSample& sample, const Runtime& runtime);

}  // namespace pds
