#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/settings/setting.hpp"

namespace pds {

/// Keys ("lm.order") and values, in the order to show them.
using SettingList = std::vector<std::pair<std::string, std::string>>;

/// "key=value key=value"
std::string describe(const SettingList& settings);

/// Gives users' settings their types, wherever they were written. To read a key is to declare it:
/// `finish` refuses the keys that nobody read, and `used` has every value, defaults included, in
/// one spelling. ${VARIABLES} are expanded.
class SettingsReader {
 public:
  /// Of settings with the same key, the last counts. A missing key is blamed on `origin`.
  explicit SettingsReader(std::vector<Setting> settings, Origin origin = {});

  void give(Setting setting) { given_.push_back(std::move(setting)); }
  /// A value for `key` if it is read and was not given; no error if it is never read.
  void offer(std::string key, std::string value);
  /// Declares a key that the caller deals with by itself, or reads only if it `has` it. Returns
  /// that.
  bool allow(const std::string& key) { return take(key) != nullptr; }
  bool has(const std::string& key) const { return find(key) != nullptr; }

  /// A reader of the keys below `prefix` ("cbow."), without it. Hand it to `adopt` when done.
  SettingsReader below(const std::string& prefix) const;
  /// Takes over what `part` has read, as keys below `prefix`.
  void adopt(const std::string& prefix, const SettingsReader& part);

  /// Number is int, std::uint32_t, std::uint64_t or double.
  template <class Number>
  Number number(const std::string& key, Number fallback, Number least, Number most);
  /// A list of distinct numbers; a single number is a list of one.
  template <class Number>
  std::vector<Number> numbers(const std::string& key, const std::vector<Number>& fallback,
                              Number least, Number most);
  bool flag(const std::string& key, bool fallback);
  std::string text(const std::string& key, const std::string& fallback);
  std::vector<std::string> texts(const std::string& key, const std::vector<std::string>& fallback);
  /// `names` are in the order of the enumeration. Letter case does not matter.
  template <class Enum>
  Enum choice(const std::string& key, const std::vector<std::string>& names, Enum fallback) {
    return static_cast<Enum>(index_in(key, names, static_cast<std::size_t>(fallback)));
  }
  /// For a type with `parse`, which throws an Error, and `to_string`.
  template <class T>
  T parsed(const std::string& key, const T& fallback) {
    T value = fallback;
    if (const Setting* setting = take(key)) {
      const std::string written = single(*setting);
      value = blame(key, [&] { return T::parse(written); });
    }
    record(key, value.to_string(), value.to_string() == fallback.to_string());
    return value;
  }
  /// The key must be given, and the file be there unless it `may_be_absent`.
  std::filesystem::path file(const std::string& key, bool may_be_absent = false);
  /// The absolute path if the value names a folder, and else the value; empty if it is not given.
  std::string folder_or_name(const std::string& key);
  /// Every key that was given below `prefix` ("options."), without it, and its value.
  SettingList all_below(const std::string& prefix);
  /// Paths, glob patterns or "-", for `expand_inputs`. The key must be given.
  std::vector<std::string> patterns(const std::string& key);

  /// Returns `action()`; an Error from it is reported as a fault of this key, with its line.
  template <class Action>
  auto blame(const std::string& key, Action action) const {
    try {
      return action();
    } catch (const Error& error) {
      fail(key, error.what());
    }
  }
  [[noreturn]] void fail(const std::string& key, std::string_view problem) const;
  /// Throws for an unknown key, with the nearest known one, and then for a missing key. Call it
  /// before using a path that was read.
  void finish() const;

  /// Paths are as they were written, so that results do not depend on where the files lie.
  const SettingList& used() const { return used_; }
  /// Those of `used` that differ from their defaults.
  const std::map<std::string, std::string>& changed() const { return changed_; }
  /// The files that were read, by key.
  const std::map<std::string, std::filesystem::path>& files() const { return files_; }

 private:
  const Setting* find(const std::string& key) const;
  const Setting* take(const std::string& key);
  const Setting* take_required(const std::string& key);
  std::string single(const Setting& setting, bool keep_unset = false) const;
  std::vector<std::string> list(const Setting& setting) const;
  std::size_t index_in(const std::string& key, const std::vector<std::string>& names,
                       std::size_t fallback);
  void record(const std::string& key, std::string value, bool is_default = false);

  std::vector<Setting> given_;
  std::vector<Setting> offered_;
  Origin origin_;
  std::vector<std::string> known_;
  std::vector<std::string> missing_;
  SettingList used_;
  std::map<std::string, std::string> changed_;
  std::map<std::string, std::filesystem::path> files_;
};

}  // namespace pds
