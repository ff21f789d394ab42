#pragma once

#include <filesystem>

#include "base/table.hpp"
#include "experiments/results.hpp"

namespace pds {

/// Writes report.html, report.md with figures/*.svg, tables.tex, results.tsv, results.json and
/// words.tsv into `folder`. The same results give the same bytes.
void write_report(const Results& results, const std::filesystem::path& folder);

/// For kTable, the headline scores of each method at its best window, and what is missing. For
/// kTsv and kJson, the rows of results.tsv.
void print_results(const Results& results, TableFormat format, const TextSink& sink);

}  // namespace pds
