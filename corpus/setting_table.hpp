#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/settings/settings_reader.hpp"
#include "corpus/settings.hpp"

namespace pds {

/// The one declaration of a corpus setting. The command line, experiment files, Python and the
/// cache key all follow it.
struct CorpusSetting {
  template <class T>
  using Member = T CorpusSettings::*;

  std::variant<Member<bool>, Member<std::uint64_t>, Member<std::string>,
               Member<std::filesystem::path>, Member<InputFormat>, Member<LineEnds>,
               Member<std::vector<std::string>>>
      member;
  /// In an experiment file, and in a cache key.
  std::string key;
  /// What --help calls the value.
  std::string value_name;
  std::string help;

  /// In Python: the key, but for `input_format`.
  std::string keyword() const;
  /// "--min-count"; for a switch that is on by default, "--no-tagging".
  std::string flag() const;
  /// Whether it may be given several times.
  bool is_list() const { return std::holds_alternative<Member<std::vector<std::string>>>(member); }
  /// The names that the value may have; none if it is free.
  std::vector<std::string> choices() const;
  /// The value in `settings`, as a user would write it.
  std::string value_in(const CorpusSettings& settings) const;
};

std::span<const CorpusSetting> corpus_setting_table();

/// Which name of each setting a user writes, and so finds in messages.
enum class SettingNames { kKeys, kFlags, kKeywords };

/// `defaults`, changed by what `reader` was given.
CorpusSettings read_corpus_settings(SettingsReader& reader, SettingNames names,
                                    CorpusSettings defaults = {});

}  // namespace pds
