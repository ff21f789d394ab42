#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pds {

/// Where something was written.
struct Origin {
  /// Empty for the command line and for Python.
  std::filesystem::path file;
  int line = 0;

  /// Throws an Error that names the file and the line or, without a file, a UsageError.
  [[noreturn]] void fail(std::string_view message) const;
  /// The path that `text` means there: a relative one starts from the file's folder.
  std::filesystem::path resolve(std::string_view text) const;
};

/// A key with its value, as a user wrote it.
struct Setting {
  /// Nested keys are joined by dots: "lm.order".
  std::string key;
  /// One, unless a list was written.
  std::vector<std::string> values;
  Origin origin;

  /// From "KEY=VALUE".
  static Setting parse(std::string_view assignment);
  /// Throws "key: problem".
  [[noreturn]] void fail(std::string_view problem) const;
};

/// Replaces ${NAME} by that environment variable, and ${NAME:-text} by `text` if it is unset or
/// empty. An unset variable with no such default is an Error, or with `keep_unset` stays as it is.
std::string expand_variables(std::string_view text, bool keep_unset = false);

/// "unknown `what` 'word'; did you mean 'nearest'? Choose from: ..."
std::string unknown_name(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known);

}  // namespace pds
