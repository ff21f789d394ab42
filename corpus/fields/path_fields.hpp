#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/document.hpp"

namespace pds {

/// The last part of a path, without its extension and that of its compression: "a" for
/// "x/a.txt.gz".
std::string_view bare_name(std::string_view path);

/// The path without any, and then with each, of the extensions that `bare_name` removes.
std::vector<std::string_view> endings_of(std::string_view path);

/// Whether PathFields gives fields of this name.
bool is_path_field(std::string_view name);

/// Names parts of a path: "{country}_{session}_{year}.txt". It is matched against as many of the
/// path's last parts as it has itself, with or without the extensions. A name in braces stands for
/// the shortest text that fits, and so does '*', which names nothing.
class PathPattern {
 public:
  /// Throws UsageError unless the braces are in pairs, around distinct names.
  explicit PathPattern(std::string_view pattern);
  std::optional<Fields> match(std::string_view path) const;

 private:
  std::optional<Fields> match_whole(std::string_view text) const;

  std::vector<std::string> literals_;  ///< Before, between and after the names.
  std::vector<std::string> names_;     ///< Empty for '*'.
  std::size_t slashes_ = 0;
};

/// The fields that every file of a collection gets from its path: `filename`, `folder`, then
/// `folder2`, `folder3`... for the folders above that, up to the one that holds all the files, and
/// `year`.
class PathFields {
 public:
  explicit PathFields(std::span<const std::string> files);
  Fields of(std::string_view file) const;

 private:
  std::size_t shared_ = 0;  ///< The length of the path of the folder that holds all the files.
  bool has_years_ = true;
};

}  // namespace pds
