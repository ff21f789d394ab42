#pragma once

#include <span>
#include <string_view>

#include "thesaurus/queries/query.hpp"

namespace pds::cli {

/// What a command asked, and the answer.
struct Asked {
  const Thesaurus& thesaurus;
  const queries::Arguments& arguments;
  const queries::Answer& answer;
};

/// A way to print a query's answer for people. Without one, `--format table` aligns its rows.
struct Layout {
  std::string_view query;
  std::string_view format;
  void (*print)(const Asked&);
};

std::span<const Layout> layouts();

}  // namespace pds::cli
