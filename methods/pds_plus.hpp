#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/settings/settings_reader.hpp"

namespace pds {

inline constexpr std::string_view kPdsPlus = "pds-plus";

/// A default that goes from `small`, for a million tokens or fewer, to `large`, for 100 million or
/// more. A negative one makes a weight reach 0 before that.
std::string default_by_size(std::uint64_t tokens, double small, double large);

/// The network behind confidence reads scores and lists, and was fitted to those that pds-plus
/// gives by default. For the `settings` of a build of so many `tokens`, this says why it does not
/// apply, and what to do. It is empty if it does apply.
std::string why_no_confidence(std::string_view method, const SettingList& settings,
                              std::uint64_t tokens);

}  // namespace pds
