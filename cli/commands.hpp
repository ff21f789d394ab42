#pragma once

#include "cli/command.hpp"

// Each adds its commands to the program; one source file each.
namespace pds::cli {}  // namespace pds::cli
