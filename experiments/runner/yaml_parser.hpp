#pragma once

#include <filesystem>
#include <string>

#include "experiments/runner/yaml_tree.hpp"

namespace pds {

/// The one document in `text`, which came from `file`, or from the command line if that is empty.
YamlNode parse_yaml(const std::string& text, const std::filesystem::path& file);

}  // namespace pds
