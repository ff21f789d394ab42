#include "eval/task.hpp"

namespace pds {

using TaskMaker = std::unique_ptr<Task>(const std::string& name, SettingsReader&);

// Each is defined in a file NAME_task.cpp.
TaskMaker make_wordnet_task, make_pairs_task, make_substitution_task, make_terms_task,
    make_phrases_task, make_opposites_task, make_calibration_task, make_senses_task,
    make_change_task, make_judged_uses_task;

ConfiguredTask make_task(const std::string& name, SettingsReader& settings) {
  // Tasks are loaded and reported in this order, which stored fingerprints depend on: add at the
  // end.
  constexpr std::pair<const char*, TaskMaker*> kTasks[] = {
      {"wordnet", make_wordnet_task},
      {"pairs", make_pairs_task},
      {"substitution", make_substitution_task},
      {"terms", make_terms_task},
      {"phrases", make_phrases_task},
      {"opposites", make_opposites_task},
      {"calibration", make_calibration_task},
      {"senses", make_senses_task},
      {"change", make_change_task},
      {"judged-uses", make_judged_uses_task},
  };
  std::vector<std::string> types;
  for (const auto& [type, make] : kTasks) types.emplace_back(type);
  const std::size_t usual = name == "wordnet" ? 0 : 1;
  const std::size_t type = settings.choice("type", types, usual);
  ConfiguredTask configured{kTasks[type].second(name, settings), type};
  settings.finish();
  for (const auto& [key, file] : settings.files()) configured.files.push_back(file);
  return configured;
}

}  // namespace pds
