#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "corpus/settings.hpp"

namespace pds {

/// Counts what was read as what, and what was left out.
class ReadingSummary {
 public:
  void count(InputFormat format) { ++read_[format]; }
  /// `kind` says what such files are, as in "not text".
  void leave_out(const std::string& kind, std::string_view name);

  bool left_any_out() const { return !left_out_.empty(); }
  /// Such as "read 249 files as text; left out 1 without prose (sotu.tar/metadata.csv)".
  std::string line() const;

 private:
  struct LeftOut {
    std::uint64_t count = 0;
    std::string first_names;
  };

  std::map<InputFormat, std::uint64_t> read_;
  std::map<std::string, LeftOut> left_out_;
};

}  // namespace pds
