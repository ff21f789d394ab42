#pragma once

#include <functional>
#include <span>
#include <vector>

#include "report/comparison.hpp"
#include "report/document.hpp"

// What the report says. The study has at least one method; a section without blocks is left out.
namespace pds::report {

Section summary_section(const Study& study, std::span<const Comparison> comparisons);
/// The paper's Figure 1.
Section window_section(const Study& study);
Section precision_section(const Study& study, std::span<const Comparison> comparisons);
Section frequency_section(const Study& study);
/// The paper's Table 1, and every word-pair set.
Section pairs_section(const Study& study, std::span<const Comparison> comparisons);
Section substitution_section(std::span<const Comparison> comparisons);
/// A table for each measure of the tasks that have no section of their own.
Section plain_section(std::span<const Comparison> comparisons);
Section neighbors_section(const Study& study);
Section cost_section(const Study& study);
Section setup_section(const Study& study);

// Parts that the sections share.

/// The parts of speech of the WordNet evaluation.
std::vector<std::string> wordnet_parts(const Study& study);
const WordNetResult* find_wordnet(const Cell& cell, const std::string& pos);
/// A table that starts with the columns Method and Window.
Table method_table(std::string name, std::string caption);
/// A row of such a table for each method at its best window; `fill` adds the other entries.
void add_method_rows(Table& table, const Study& study,
                     const std::function<void(const Configuration&, std::vector<Entry>&)>& fill);
Row start_row(const Configuration& config);
/// The number of items behind the methods' scores, or its range.
std::string items_text(const Study& study, const MeasureId& id);
/// The score, with its spread if there are several seeds.
Entry score_entry(const Runs& runs);
/// The same, bold if it leads, and marked if it differs from the reference.
Entry judged_entry(const SystemScore* score);
/// The score over its interval, and the difference from the reference over its p-value.
Entry interval_entry(const SystemScore* score);
Entry difference_entry(const SystemScore* score);

}  // namespace pds::report
