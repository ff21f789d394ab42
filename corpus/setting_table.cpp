#include "corpus/setting_table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/by_type.hpp"
#include "base/fingerprint.hpp"
#include "base/io/line_reader.hpp"
#include "corpus/fields/condition.hpp"
#include "corpus/fields/path_fields.hpp"

namespace pds {
namespace {

/// Each setting is checked as it is read, so that a mistake is reported with its name and line.
void check_setting(std::string_view key, const CorpusSettings& settings) {
  if (key == "encoding") static_cast<void>(LineReader("/dev/null", settings.encoding));
  if (key == "path_pattern" && !settings.path_pattern.empty())
    static_cast<void>(PathPattern(settings.path_pattern));
  if (key == "where") parse_conditions(settings.where);
  if (key == "spellings" && !settings.spellings.empty() && !is_regular_file(settings.spellings))
    throw Error("there is no file {}", settings.spellings.string());
  if (key == "tagger" && !settings.tagging) {
    throw Error("is of no use without tagging; leave one of the two settings out");
  }
}

}  // namespace

std::span<const CorpusSetting> corpus_setting_table() {
  using S = CorpusSettings;
  static const std::vector<CorpusSetting> table = {
      {&S::format, "format", "NAME", "What the files hold; auto goes by each one's extension"},
      {&S::min_count, "min_count", "N",
       "Rarer words become <rare>; auto follows the corpus's size"},
      {&S::encoding, "encoding", "NAME", "The encoding of the files, such as windows-1252"},
      {&S::line_ends, "line_ends", "NAME",
       "In raw text, whether a line end is a space (hard-wrapped text) or ends a sentence"},
      {&S::tagging, "tagging", "", "Use the words as they are, without tags or lemmas"},
      {&S::tagger, "tagger", "FILE",
       "A tagger from 'pds tagger train', in place of a built-in one"},
      {&S::keep_sources, "sources", "",
       "Do not keep the sentences as they were written. This hides little: the words in order, "
       "rare words, file names and fields stay"},
      {&S::language, "language", "CODE",
       "The language of the text, such as de; by default it is found"},
      {&S::text_field, "text_field", "NAME",
       "The field of JSON or CSV records that holds the text"},
      {&S::merge_names, "merge_names", "",
       "Keep a word's NOUN and PROPN uses apart, as the tagger gave them"},
      {&S::metadata, "metadata", "FILE",
       "A table (CSV, XLSX or JSON) with a row of fields for each file"},
      {&S::path_pattern, "path_pattern", "PATTERN",
       "Names parts of the files' paths as fields, as in '{country}_{year}.txt'"},
      {&S::where, "where", "CONDITION",
       "Take only the documents that meet it, as in 'year<1900 and author~Fontane'"},
      {&S::drop_repeats, "drop_repeats", "", "Leave out each paragraph that has occurred before"},
      {&S::spellings, "spellings", "FILE",
       "A table of spellings to read as one, with the columns 'variant' and 'standard'"},
  };
  return table;
}

std::string CorpusSetting::keyword() const {
  return key == "format" ? "input_format" : key;
}

std::string CorpusSetting::flag() const {
  std::string name = keyword();
  std::ranges::replace(name, '_', '-');
  return (value_in({}) == "true" ? "--no-" : "--") + name;
}

std::vector<std::string> CorpusSetting::choices() const {
  if (std::holds_alternative<Member<InputFormat>>(member)) return input_format_names();
  if (std::holds_alternative<Member<LineEnds>>(member)) return line_ends_names();
  return {};
}

std::string CorpusSetting::value_in(const CorpusSettings& settings) const {
  const ByType spell{
      [](bool value) { return std::string(value ? "true" : "false"); },
      [](std::uint64_t count) { return count == 0 ? "auto" : std::to_string(count); },
      [](const std::string& text) { return text; },
      [](const std::filesystem::path& file) { return file.string(); },
      [](const std::vector<std::string>& list) {
        return list.empty() ? "" : fmt::format("{}", list);
      },
      [&](auto choice) { return choices()[static_cast<std::size_t>(choice)]; }};
  return std::visit([&](auto place) { return spell(settings.*place); }, member);
}

CorpusSettings read_corpus_settings(SettingsReader& reader, SettingNames names,
                                    CorpusSettings defaults) {
  CorpusSettings settings = std::move(defaults);
  for (const CorpusSetting& setting : corpus_setting_table()) {
    const std::string name = names == SettingNames::kKeys    ? setting.key
                             : names == SettingNames::kFlags ? setting.flag()
                                                             : setting.keyword();
    reader.allow(name);
    if (!reader.has(name) && setting.value_in(settings).empty()) continue;
    const ByType read{
        [&](bool& value) { value = reader.flag(name, value); },
        [&](std::uint64_t& count) {
          if (reader.text(name, "auto") == "auto") return;
          count = reader.number<std::uint64_t>(name, 0, 1, UINT64_MAX);
        },
        [&](std::string& text) { text = reader.text(name, text); },
        [&](std::filesystem::path& file) { file = reader.file(name, true); },
        [&](std::vector<std::string>& list) { list = reader.texts(name, list); },
        [&](auto& choice) { choice = reader.choice(name, setting.choices(), choice); }};
    std::visit([&](auto place) { read(settings.*place); }, setting.member);
    reader.blame(name, [&] { check_setting(setting.key, settings); });
  }
  return settings;
}

std::string describe(const CorpusSettings& settings) {
  SettingList list;
  for (const CorpusSetting& setting : corpus_setting_table()) {
    std::string value = setting.value_in(settings);
    if (value.empty()) continue;
    if (setting.key == "tagger" || setting.key == "spellings")
      value = fmt::format("{:016x}", fingerprint_file(value));
    list.emplace_back(setting.key, value);
  }
  return describe(list);
}

}  // namespace pds
