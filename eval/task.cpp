#include "eval/task.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pds {

std::vector<Pos> read_tags(SettingsReader& settings, const std::vector<std::string>& fallback) {
  std::vector<std::string> names(kUniversalTags);
  for (int i = 0; i < kUniversalTags; ++i) names[i] = pos_name(static_cast<Pos>(i));
  std::vector<Pos> tags;
  for (const auto& text : settings.texts("pos", fallback)) {
    const auto name = std::ranges::find(names, to_lower(text), to_lower);
    if (name == names.end()) settings.fail("pos", unknown_name("tag", text, names));
    tags.push_back(*parse_pos(*name));
  }
  return tags;
}

}  // namespace pds
