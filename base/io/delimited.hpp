#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Lines of cells, as spreadsheets and scripts write them.
namespace pds {

/// The cells of a line, trimmed, without the empty ones at its end. A cell in double quotes may
/// hold the separator, and "" for a quote. The separator ' ' stands for any run of white space.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// The finite number in a cell, with a decimal point or a decimal comma.
std::optional<double> cell_number(std::string_view cell);

}  // namespace pds
