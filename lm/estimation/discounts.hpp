#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/runtime.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"

namespace pds {

/// At k from 1 to 4, n_k: how many n-grams of one order have the adjusted count k. The elements 0
/// and 5 take the rest.
using CountsOfCounts = std::array<std::uint64_t, 6>;

/// What one order takes from the adjusted counts 0, 1, 2, and 3 or more.
struct Discounts {
  std::array<double, 4> amounts;
  double of(std::uint32_t count) const { return amounts[std::min(count, 3U)]; }
};

/// The discounts of the n-grams of `length` words. Where the rule's estimate is undefined or out of
/// range they are 0.5, 1 and 1.5, and `observer` is warned.
Discounts estimate_discounts(const DiscountRule& rule, int length, const CountsOfCounts& counts,
                             Observer& observer);

}  // namespace pds
