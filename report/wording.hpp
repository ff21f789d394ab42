#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/scores.hpp"

// How the report spells numbers and names.
namespace pds::report {

template <class T, class Value>
void add_once(std::vector<T>& values, const Value& value) {
  if (std::find(values.begin(), values.end(), value) == values.end()) values.emplace_back(value);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1 cell", "2 cells"
std::string counted(std::uint64_t number, std::string_view noun);
/// "0.425", or "undefined".
std::string score_text(std::optional<double> value);
/// "+0.012"
std::string signed_text(double value);
/// "[0.410, 0.441]", or nothing.
std::string interval_text(const std::optional<Interval>& interval);
/// "p = 0.03", "p < 0.001"
std::string p_text(double p);
/// "2.5 s", "3 min 20 s", "1 h 05 min"
std::string duration_text(double seconds);
/// "W-4", or a dash.
std::string window_label(std::optional<int> window);
/// "verb" for VERB; tags without a common name stay as they are.
std::string pos_word(std::string_view pos);
/// "synonyms" or "neighbours", for the tasks of the WordNet evaluation.
std::string task_word(std::string_view task);
/// "verb neighbours P@5", "verbsim spearman"
std::string measure_label(const MeasureId& id);
std::string capitalized(std::string text);

}  // namespace pds::report
