#include "cli/corpus_options.hpp"

#include "corpus/setting_table.hpp"

namespace pds::cli {

void CorpusOptions::add_to(Command& command) {
  command
      .option("INPUT", inputs_,
              "Files, folders, archives or patterns, plain or compressed; - is standard input")
      .required();
  for (const CorpusSetting& setting : corpus_setting_table()) {
    const std::string flag = setting.flag();
    if (setting.value_name.empty()) {
      command.flag(flag, switches_[flag], setting.help);
      continue;
    }
    Option option = setting.is_list()
                        ? command.option(flag, lists_[flag], setting.help)
                        : command.option(flag, values_[flag] = setting.value_in({}), setting.help);
    option.value_name(setting.value_name);
    if (!setting.choices().empty()) option.choices(setting.choices());
  }
}

CorpusSettings CorpusOptions::settings() const {
  SettingsReader reader({});
  for (const auto& [flag, given] : switches_) {
    if (given) reader.give({flag, {flag.starts_with("--no-") ? "false" : "true"}});
  }
  for (const auto& [flag, value] : values_) {
    if (!value.empty()) reader.give({flag, {value}});
  }
  for (const auto& [flag, values] : lists_) {
    if (!values.empty()) reader.give({flag, values});
  }
  return read_corpus_settings(reader, SettingNames::kFlags);
}

}  // namespace pds::cli
