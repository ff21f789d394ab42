#pragma once

#include "thesaurus/thesaurus.hpp"

namespace pds::cli {

/// A row for each line, with a column for each of `field_names`. The format `table` aligns the
/// lines on the word, and shortens what is long.
void print_concordance(const Concordance& concordance, const std::vector<std::string>& field_names,
                       TableFormat format);

}  // namespace pds::cli
