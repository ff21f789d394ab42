#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings/setting.hpp"

namespace pds {

/// A YAML value with its aliases and merge keys (<<) resolved, and no key given twice.
struct YamlNode {
  static constexpr std::size_t kMaxFileBytes = 256 << 10;
  static constexpr std::size_t kMaxDepth = 32;
  /// Once aliases are expanded.
  static constexpr std::size_t kMaxNodes = 20'000;
  static constexpr std::size_t kMaxTextBytes = 4 << 20;

  enum class Kind { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  /// Its key, if it is in a map.
  std::string key;
  std::string text;
  /// Of its key, if it has one.
  Origin origin;
  std::vector<YamlNode> children;

  const YamlNode* find(std::string_view child_key) const;
  /// The entries of a map, or none for a null; anything else is an error.
  const std::vector<YamlNode>& entries() const;
  /// The entries as settings, those of nested maps under dotted keys.
  std::vector<Setting> settings() const;
};

/// The one document in `text`, which came from `file`, or from the command line if that is empty.
YamlNode parse_yaml(const std::string& text, const std::filesystem::path& file);
YamlNode read_yaml(const std::filesystem::path& file);

/// Applies "a.b=value", where the value is YAML. Maps on the way are made as needed.
void assign(YamlNode& root, std::string_view assignment);

}  // namespace pds
