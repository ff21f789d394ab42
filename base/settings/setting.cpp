#include "base/settings/setting.hpp"

#include <fmt/ranges.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds {

void Origin::fail(std::string_view message) const {
  if (file.empty()) throw UsageError("{}", message);
  throw error_at(file.string(), line, message);
}

std::filesystem::path Origin::resolve(std::string_view text) const {
  if (text.starts_with("~/")) return expand_variables("${HOME}").append(text.substr(1));
  return file.parent_path() / text;
}

Setting Setting::parse(std::string_view assignment) {
  const auto equals = assignment.find('=');
  const auto key = trim(assignment.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw UsageError("a setting is written KEY=VALUE, not '{}'", assignment);
  }
  return {std::string(key), {std::string(trim(assignment.substr(equals + 1)))}, {}};
}

void Setting::fail(std::string_view problem) const {
  origin.fail(fmt::format("{}: {}", key, problem));
}

std::string expand_variables(std::string_view text, bool keep_unset) {
  std::string expanded;
  for (auto open = text.find("${"); open != std::string_view::npos; open = text.find("${")) {
    const auto close = text.find('}', open);
    if (close == std::string_view::npos) throw Error("a '${{' is not closed by '}}'");
    const auto inside = text.substr(open + 2, close - open - 2);
    const auto dash = inside.find(":-");
    const std::string name(inside.substr(0, dash));
    const char* value = std::getenv(name.c_str());

    expanded += text.substr(0, open);
    if (value != nullptr && *value != '\0') {
      expanded += value;
    } else if (dash != std::string_view::npos) {
      expanded += inside.substr(dash + 2);
    } else if (keep_unset) {
      expanded += text.substr(open, close - open + 1);
    } else {
      throw Error("the environment variable {0} is not set; set it with: export {0}=...", name);
    }
    text.remove_prefix(close + 1);
  }
  return expanded.append(text);
}

std::string unknown_name(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known) {
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none here", what, word);
  return fmt::format("unknown {} '{}'; did you mean '{}'? Choose from: {}", what, word,
                     nearest_spelling(word, known), fmt::join(known, ", "));
}

}  // namespace pds
