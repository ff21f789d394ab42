#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/runtime.hpp"

namespace pds {

/// Passes on the readers' warnings and notes, but only the first few of each kind, since a million
/// documents may have the same fault.
class Remarks {
 public:
  static constexpr std::uint64_t kShownOfAKind = 3;

  explicit Remarks(Observer& observer) : observer_(observer) {}

  /// `kind` is a plural that names the cases, such as "records without text".
  void warn(std::string_view kind, std::string_view message);
  /// Passes on the first note of each `kind` only.
  void note(const std::string& kind, std::string_view message);
  /// Says how many warnings were held back.
  void finish();

 private:
  Observer& observer_;
  std::map<std::string, std::uint64_t> warnings_;
  std::map<std::string, std::uint64_t> notes_;
};

}  // namespace pds
