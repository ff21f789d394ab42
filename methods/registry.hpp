#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "methods/blend.hpp"

namespace pds {

/// A method, with all that it was made from.
struct ConfiguredMethod {
  std::string type;
  /// Every key that it reads, defaults included.
  SettingList settings;
  /// Those that differ from their defaults.
  std::map<std::string, std::string> changed;
  /// The files that it reads, by key.
  std::map<std::string, std::filesystem::path> inputs;
  std::unique_ptr<Blend> method;
  /// What the user gave, for making it again once the size of the corpus is known.
  SettingsReader given{std::vector<Setting>()};
  /// The size of the corpus that its defaults are for.
  std::uint64_t tokens = 0;
  /// Whether it learned from more than the corpus, by its own account or by the key `other_text`.
  bool saw_other_text = false;

  /// Whether it reads this key; `reads("window")` tells whether it has a window.
  bool reads(std::string_view key) const;
  /// Of the type, the changed settings and the contents of the inputs. Defaults are part of the
  /// code, so that a release can add a key and leave stored results current.
  std::uint64_t fingerprint() const;
};

/// "pds", "ifv" and so on.
std::vector<std::string> method_types();
/// Null for an unknown name.
const MethodType* find_method_type(std::string_view name);

/// Reads and checks every setting, and does no work. An unknown type is blamed on the key `type`.
/// Some defaults follow the corpus's length, `tokens`.
ConfiguredMethod make_method(const std::string& type, const SettingsReader& given,
                             std::uint64_t tokens = 100'000'000);

/// A plain method inside another, whose keys are those of `whole` below `prefix` ("cbow.", or ""
/// for its own). `defaults` come before the type's; pass the window and the seed on through them. A
/// part shares its cached work with every method of the same type and settings.
Method make_part(const std::string& type, SettingsReader& whole, const std::string& prefix,
                 const SettingList& defaults);

}  // namespace pds
