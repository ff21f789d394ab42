#pragma once

#include <array>
#include <span>
#include <vector>

#include "similarity/change/change.hpp"
#include "similarity/senses/use_space.hpp"

namespace pds {

/// For each side, a few content words that often stand near the uses there, and seldom on the other
/// side in any spelling. There is an origin for each use, and they are sorted.
std::array<std::vector<WordId>, 2> company_of_sides(const UseModels& models,
                                                    std::span<const Slot> uses,
                                                    std::span<const UseOrigin> origins);

}  // namespace pds
