#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "eval/statistics.hpp"

// Spearman's rank correlation. All Ranks in one call are of the same items. `runs` are one
// method's, with different seeds: their correlations are averaged, on the items that all have.
namespace pds {

/// The order of some values: 1 for the lowest, the same for equals, 0 where there is no value.
using Ranks = std::vector<std::uint32_t>;

Ranks rank_values(std::span<const std::optional<double>> values);
/// How many have a value.
std::size_t count_ranked(const Ranks& ranks);

/// On the items that both have, with average ranks for ties. None where it is undefined.
std::optional<double> spearman(const Ranks& gold, const Ranks& scores);
/// Why `spearman` gave nothing.
std::string_view why_undefined(const Ranks& gold, const Ranks& scores);

/// By resampling the items.
std::optional<Interval> spearman_interval(const Ranks& gold, std::span<const Ranks> runs);

/// The correlation of `runs` less that of `other_runs`, on the items that both have. Each resample
/// is scored by both; p is twice the share of resamples on the rarer side of 0.
std::optional<Difference> spearman_difference(const Ranks& gold, std::span<const Ranks> runs,
                                              std::span<const Ranks> other_runs);

}  // namespace pds
