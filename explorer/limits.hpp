#pragma once

#include <chrono>
#include <cstddef>

// What a request may ask for. The queries' options have the limits of their counts.
// docs/explorer.md states them all.
namespace pds::explorer {

inline constexpr std::size_t kMostParameterBytes = 2'000;
inline constexpr std::size_t kMostBodyBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMostConditions = 16;

/// More connections than this wait for their turn.
inline constexpr std::size_t kMostConnections = 64;
inline constexpr std::chrono::seconds kRequestTime{60};
inline constexpr std::size_t kMostRunningJobs = 3;
inline constexpr std::chrono::seconds kJobTime{30 * 60};
/// A job is stopped when nobody has asked for it for so long.
inline constexpr std::chrono::seconds kJobPatience{10};

}  // namespace pds::explorer
