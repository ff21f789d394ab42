#pragma once

#include <span>

#include "base/table.hpp"
#include "report/comparison.hpp"

// The results as rows, for other programs. docs/evaluation.md has the columns.
namespace pds::report {

void write_scores(const Study& study, TableFormat format, const TextSink& sink);
/// Each sampled word of each cell.
void write_words(const Study& study, const TextSink& sink);
/// Each method's interval, and its test against the reference.
void write_tests(std::span<const Comparison> comparisons, const TextSink& sink);
/// The headline scores of each method at its best window, in aligned columns.
void write_headline(const Study& study, const TextSink& sink);

}  // namespace pds::report
