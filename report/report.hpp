#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/table.hpp"
#include "report/results/results.hpp"

namespace pds {

/// Writes report.html, report.md with figures/*.svg, tables.tex, results.tsv, results.json,
/// significance.tsv and words.tsv into `folder`. The same results give the same bytes. `against`
/// names the method that the others are tested against, if not "pds".
void write_report(const Results& results, const std::filesystem::path& folder,
                  std::string_view against = "");

/// For kTable, the headline scores of each method at its best window, and the caveats. For kTsv
/// and kJson, the rows of results.tsv.
void print_results(const Results& results, TableFormat format, const TextSink& sink);

/// The rows of results.tsv, in any format.
void print_scores(const Results& results, TableFormat format, const TextSink& sink);

/// What is missing, undefined or not comparable, a sentence each.
std::vector<std::string> caveats_of(const Results& results);

}  // namespace pds
