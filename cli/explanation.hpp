#pragma once

#include "thesaurus/thesaurus.hpp"

namespace pds::cli {

/// As running text for the format `table`; else a row for each context.
void print_explanation(const Explanation& explanation, TableFormat format);

}  // namespace pds::cli
