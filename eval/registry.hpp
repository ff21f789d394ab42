#pragma once

#include "eval/task.hpp"

namespace pds {

/// The task of an entry of `evaluations`. It reads and checks the settings, and opens no file.
ConfiguredTask make_task(const std::string& name, SettingsReader& settings);

}  // namespace pds
