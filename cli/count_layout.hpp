#pragma once

#include "cli/layouts.hpp"

namespace pds::cli {

/// The answer's table with its figures rounded, and a bar for `per_million` if rows have that.
void print_counts(const Asked& asked);

}  // namespace pds::cli
