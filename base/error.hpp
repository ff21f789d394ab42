#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace pds {

/// A failure, worded for the user: what went wrong and how to mend it. Exit status 1.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A wrong call: a bad flag or argument. Exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// A stored file that is truncated, fails a checksum, or contradicts itself.
class DamagedFile : public Error {
 public:
  using Error::Error;
};

/// An error in a user's file, as "file:line: message". Lines count from 1.
inline Error error_at(std::string_view file, std::uint64_t line, std::string_view message) {
  return Error("{}:{}: {}", file, line, message);
}

}  // namespace pds
