#include "cli/count_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "cli/console.hpp"

namespace pds::cli {
namespace {

using CellColumn = std::vector<TableCell>;

/// The figures become text of one width, so that their points line up.
void round_figures(std::string_view name, CellColumn& cells) {
  const auto rounded = [&](const TableCell& cell) -> std::string {
    const auto* figure = std::get_if<double>(&cell);
    if (figure == nullptr) return "NA";
    return name == "q" ? fmt::format("{:.2g}", *figure) : fmt::format("{:.2f}", *figure);
  };
  std::size_t width = name.size();
  for (const TableCell& cell : cells) width = std::max(width, rounded(cell).size());
  for (TableCell& cell : cells) cell = fmt::format("{:>{}}", rounded(cell), width);
}

CellColumn bars_of(const CellColumn& rates) {
  constexpr double kLongest = 20;
  const double highest = std::get<double>(std::ranges::max(rates));
  CellColumn bars;
  for (const TableCell& rate : rates) {
    std::string bar;
    for (auto left = highest > 0 ? std::lround(kLongest * std::get<double>(rate) / highest) : 0;
         left > 0; --left)
      bar += "█";
    bars.emplace_back(std::move(bar));
  }
  return bars;
}

}  // namespace

void print_counts(const Asked& asked) {
  const queries::Value::List& rows = asked.answer.table.rows.list();
  std::vector<std::string> header;
  std::vector<CellColumn> columns;
  CellColumn bars;
  for (const std::string_view name : asked.answer.table.columns) {
    if (name == "display" || name == "part_documents") continue;
    CellColumn& cells = columns.emplace_back();
    for (const queries::Value& row : rows) cells.push_back(row.record()[name].shown());
    header.emplace_back(name);
    if (name == "per_million" && rows.size() > 1) bars = bars_of(cells);
    if (std::ranges::none_of(cells,
                             [](const auto& cell) { return std::holds_alternative<double>(cell); }))
      continue;
    round_figures(name, cells);
    header.back() = fmt::format("{:>{}}", name, std::get<std::string>(cells[0]).size());
  }
  if (!bars.empty()) {
    header.emplace_back();
    columns.push_back(std::move(bars));
  }
  TableWriter table(header, TableFormat::kTable, [](std::string_view line) {
    print(fmt::format("{}\n", line.substr(0, line.find_last_not_of(" \n") + 1)));
  });
  for (std::size_t row = 0; row < rows.size(); ++row) {
    CellColumn cells;
    for (const CellColumn& column : columns) cells.push_back(column[row]);
    table.add_row(cells);
  }
  table.finish();
}

}  // namespace pds::cli
