#pragma once

#include <chrono>
#include <cstddef>

// What a request may ask for. The queries' options have the limits of their counts.
// docs/explorer.md states them all.
namespace pds::explorer {

inline constexpr std::size_t kMostParameterBytes = 2'000;
inline constexpr std::size_t kMostBodyBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMostConditions = 16;

inline constexpr std::size_t kMostUrlBytes = 8192;
inline constexpr std::size_t kMostHeadBytes = 65536;
/// For a client to send the URL and the headers.
inline constexpr std::chrono::seconds kHeadTime{10};
/// For a client to send the body, and again to take the answer.
inline constexpr std::chrono::seconds kTransferTime{60};
/// With one more, one that has long kept the server waiting is dropped.
inline constexpr std::size_t kMostWaitingClients = 256;

/// More requests than this wait for their turn.
inline constexpr std::size_t kMostRequestsAtWork = 64;
inline constexpr std::chrono::seconds kRequestTime{60};
inline constexpr std::size_t kMostRunningJobs = 3;
inline constexpr std::chrono::seconds kJobTime{30 * 60};
/// A job is stopped when nobody has asked for it for so long.
inline constexpr std::chrono::seconds kJobPatience{10};

}  // namespace pds::explorer
