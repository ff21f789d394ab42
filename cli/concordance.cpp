#include "cli/concordance.hpp"

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/field_columns.hpp"

namespace pds::cli {
namespace {

constexpr std::size_t kSideColumns = 40;
constexpr std::size_t kFieldColumns = 22;

/// At most `columns` of the start of `text`, or of its end, with "…" where it is cut.
std::string shortened(std::string_view text, std::size_t columns, bool keep_end) {
  std::string shown = printable(text);
  if (display_width(shown) <= columns) return shown;
  std::size_t bytes = std::min(shown.size(), 4 * columns);
  const auto part = [&] {
    return std::string_view(shown).substr(keep_end ? shown.size() - bytes : 0, bytes);
  };
  while (!is_utf8(part()) || display_width(part()) >= columns) --bytes;
  return keep_end ? fmt::format("…{}", part()) : fmt::format("{}…", part());
}

void print_aligned(const Concordance& concordance) {
  std::vector<std::string> names;
  std::vector<ConcordanceLine> lines = concordance.lines;
  std::size_t widest = 4;
  for (auto& [left, word, right, file, line, fields] : lines) {
    fields = fields_to_cite(fields);
    for (auto& [name, value] : fields) value = shortened(value, kFieldColumns, false);
    add_field_names(names, fields);
    left = shortened(left, kSideColumns, true);
    right = shortened(right, kSideColumns, false);
    file = shortened(file, kFieldColumns, true);
    widest = std::max(widest, display_width(left));
  }
  const auto flush_right = [&](const std::string& text) {
    return std::string(widest - display_width(text), ' ') + text;
  };
  TableWriter table(
      with_field_columns({flush_right("left"), "word", "right", "file", "line"}, names),
      TableFormat::kTable, print);
  for (const auto& [left, word, right, file, line, fields] : lines) {
    auto row = with_field_cells(
        {flush_right(left), word, right, file, static_cast<std::int64_t>(line)}, names, fields);
    std::ranges::replace(row, TableCell(), TableCell(""));
    table.add_row(row);
  }
  table.finish();
}

}  // namespace

void print_concordance(const Concordance& concordance, const std::vector<std::string>& field_names,
                       TableFormat format) {
  if (format == TableFormat::kTable) return print_aligned(concordance);
  TableWriter table(with_field_columns({"left", "word", "right", "file", "line"}, field_names),
                    format, print);
  for (const auto& [left, word, right, file, line, fields] : concordance.lines) {
    table.add_row(with_field_cells({left, word, right, file, static_cast<std::int64_t>(line)},
                                   field_names, fields));
  }
  table.finish();
}

}  // namespace pds::cli
