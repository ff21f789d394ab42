#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/runtime.hpp"

namespace pds {

/// Counts things, and keeps the names of the first few.
class FirstFew {
 public:
  explicit FirstFew(std::uint64_t most = 10) : most_(most) {}

  void add(std::string_view name);
  std::uint64_t count() const { return count_; }
  /// "a, b, c, ..."
  const std::string& names() const { return names_; }
  /// Warns "`what`: 7 (a, b, c, ...)", unless there are none.
  void report(std::string_view what, Observer& observer) const;

 private:
  std::uint64_t most_;
  std::uint64_t count_ = 0;
  std::string names_;
};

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
