#include "base/io/delimited.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";
constexpr std::string_view kMinusSign = "\u2212";

std::string_view trim_cell(std::string_view cell) {
  for (std::size_t size = 0; size != cell.size();) {
    size = cell.size();
    cell = trim(cell);
    if (cell.starts_with(kNoBreakSpace)) cell.remove_prefix(kNoBreakSpace.size());
    if (cell.ends_with(kNoBreakSpace)) cell.remove_suffix(kNoBreakSpace.size());
  }
  return cell;
}

/// Moves a quoted stretch at the start of `rest`, if there is one, to `cell`.
void take_quoted(std::string_view& rest, std::string& cell) {
  if (!rest.starts_with('"')) return;
  std::string quoted;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '"' && !rest.substr(++i).starts_with('"')) {
      cell = std::move(quoted);
      rest.remove_prefix(i);
      return;
    }
    quoted += rest[i];
  }
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line, char separator) {
  const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  const std::string_view padding = separator == '\t' ? " " : " \t";
  std::vector<std::string> cells;
  while (!line.empty()) {
    line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
    std::string cell;
    take_quoted(line, cell);
    const std::size_t end = std::min(line.find_first_of(separators), line.size());
    cell += line.substr(0, end);
    cells.emplace_back(trim_cell(cell));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> cell_number(std::string_view cell) {
  std::string text(cell);
  if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), "-");
  std::replace(text.begin(), text.end(), ',', '.');
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace pds
