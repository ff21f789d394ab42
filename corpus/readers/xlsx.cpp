#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/quantities.hpp"
#include "corpus/readers/record_source.hpp"
#include "corpus/readers/table_records.hpp"
#include "corpus/readers/xml.hpp"

// SpreadsheetML, of ECMA-376 part 1, chapter 18. A cell gives its value and not its appearance, but
// for what changes its meaning: a date, and the leading zeros of an identifier.
namespace pds {
namespace {

/// What a number format makes of a number.
struct CellStyle {
  enum class Shows : std::uint8_t { kNumber, kDate, kTime } shows = Shows::kNumber;
  std::size_t least_digits = 0;
};

CellStyle style_of_format(int id, std::string_view code) {
  using enum CellStyle::Shows;
  const auto is_in = [&](int first, int last) { return id >= first && id <= last; };
  if (code.empty()) {
    if (is_in(18, 21) || is_in(32, 33) || id == 45 || id == 47) return {kTime};
    return {is_in(14, 22) || is_in(27, 36) || is_in(50, 58) ? kDate : kNumber};
  }
  if (code.find_first_not_of('0') == std::string_view::npos)
    return {kNumber, std::min<std::size_t>(code.size(), 30)};
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (ascii_lower(code.substr(at, 2)) == "[h") return {};  // A length of time.
    if (is_any_of(code[at], "\"[")) {
      at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
    } else if (is_any_of(code[at], "\\_*")) {
      ++at;
    } else {
      letters += to_ascii_lower(code[at]);
    }
  }
  const auto has = [&](const char* some) {
    return letters.find_first_of(some) != std::string::npos;
  };
  return {has("yd") ? kDate : has("hs") ? kTime : has("m") ? kDate : kNumber};
}

/// The text of a string's runs, without their phonetic guides. _x000D_ stands for U+000D.
std::string text_of_runs(pugi::xml_node string) {
  std::string text;
  for (const pugi::xml_node child : string) {
    if (local_name(child) == "t" || local_name(child) == "v") text += text_inside(child);
    if (local_name(child) == "r") text += text_inside(child_named(child, "t"));
  }
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    unsigned code = 0;
    const bool is_escape = rest.starts_with("_x00") && rest.size() >= 7 && rest[6] == '_' &&
                           std::from_chars(&rest[4], &rest[6], code, 16).ptr == &rest[6] &&
                           code < 0x80;
    if (!is_escape || code != '\r') plain += is_escape ? static_cast<char>(code) : rest[0];
    rest.remove_prefix(is_escape ? 7 : 1);
  }
  return to_nfc(trim(plain));
}

/// Of "AB12": 27. It is kMaxCells if there is no such column.
std::size_t column_of_cell(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (is_upper(letter)) column = 26 * column + (letter - 'A' + 1);
  }
  return std::min(column - 1, RecordReader::kMaxCells);
}

std::uint64_t row_of_cell(std::string_view reference) {
  return parse_number<std::uint64_t>({std::ranges::find_if(reference, is_digit), reference.end()})
      .value_or(0);
}

class Workbook {
 public:
  explicit Workbook(ByteSource& bytes) : name_(bytes.name()) {
    Archive zip(bytes);
    for (Archive::Member member; zip.next(member);) {
      if (!member.path.starts_with("xl/") ||
          !is_any_of(member.path.substr(member.path.rfind('.') + 1), {"xml", "rels"}))
        continue;
      std::string text = read_xml_member(zip, name_ + '/' + member.path);
      count(text.size(), xml_bytes_);
      parts_[member.path] = std::move(text);
    }
    if (!parts_.contains("xl/workbook.xml")) {
      throw Error(
          "{}: this is an archive, and no XLSX workbook; name a member as in texts.zip/table.csv, "
          "or save the sheet as XLSX or CSV",
          name_);
    }
    const auto relationships = parse("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node link : relationships->root()) {
      const std::string target = link.attribute("Target").value();
      const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string_view type = link.attribute("Type").value();
      if (type.ends_with("/worksheet")) sheet_paths_[link.attribute("Id").value()] = path;
      if (type.ends_with("/styles") && styles_.empty()) read_styles(parse(path)->root());
      if (type.ends_with("/sharedStrings") && strings_.empty()) read_strings(parse(path)->root());
    }
  }

  std::vector<TableRows> tables(const std::string& wanted) {
    const auto book = parse("xl/workbook.xml");
    counts_from_1904_ = child_named(book->root(), "workbookPr").attribute("date1904").as_bool();
    std::vector<TableRows> tables;
    std::string others;
    bool is_found = wanted.empty();
    for (const pugi::xml_node sheet : child_named(book->root(), "sheets")) {
      const auto id = sheet.find_attribute([](pugi::xml_attribute attribute) {
        return std::string_view(attribute.name()).ends_with(":id");
      });
      const auto path = sheet_paths_.find(id.value());
      if (path == sheet_paths_.end()) continue;  // A chart.
      const std::string name = to_nfc(sheet.attribute("name").value());
      others += fmt::format("{}'{}'", others.empty() ? "" : ", ", name);
      const bool is_visible = is_any_of(sheet.attribute("state").value(), {"", "visible"});
      if (wanted.empty() ? !is_visible : to_lower(name) != to_lower(to_nfc(wanted))) continue;
      is_found = true;
      sheet_ = name_ + '/' + name;
      std::vector<Record> rows = rows_of(parse(path->second)->root());
      if (tables.emplace_back(records_of_sheet(rows, sheet_)).empty()) tables.pop_back();
    }
    if (!is_found) throw Error("{}: there is no sheet '{}'; choose from {}", name_, wanted, others);
    return tables;
  }

 private:
  /// A part is parsed once.
  std::unique_ptr<XmlFile> parse(const std::string& path) {
    const auto part = parts_.extract(path);
    if (part.empty()) throw damaged(fmt::format("it lacks {:.80}", path));
    return std::make_unique<XmlFile>(part.mapped(), name_ + '/' + path);
  }

  Error damaged(std::string_view fault) const {
    return Error("{}: the workbook is damaged, as {}; open it in a spreadsheet and save it again",
                 name_, fault);
  }

  void count(std::size_t bytes, std::size_t& total) const {
    if ((total += bytes) > kMaxDocumentBytes)
      throw too_large(name_, kMaxDocumentBytes, "a table of fields");
  }

  void read_strings(pugi::xml_node table) {
    for (const pugi::xml_node item : table) {
      if (local_name(item) == "si") strings_.push_back(text_of_runs(item));
    }
  }

  void read_styles(pugi::xml_node styles) {
    std::map<int, CellStyle> custom;
    for (const pugi::xml_node format : child_named(styles, "numFmts")) {
      const int id = format.attribute("numFmtId").as_int(-1);
      custom[id] = style_of_format(id, format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : child_named(styles, "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      if (local_name(style) == "xf")
        styles_.push_back(custom.contains(id) ? custom[id] : style_of_format(id, ""));
    }
  }

  std::vector<Record> rows_of(pugi::xml_node sheet) {
    std::vector<Record> rows;
    std::uint64_t line = 0;
    for (const pugi::xml_node element : child_named(sheet, "sheetData")) {
      if (local_name(element) != "row") continue;
      // A row or a cell that does not give its place follows the one before.
      Record row{.line = line = element.attribute("r").as_ullong(line + 1)};
      std::size_t column = 0;
      for (const pugi::xml_node cell : element) {
        if (local_name(cell) != "c") continue;
        if (const auto place = cell.attribute("r")) column = column_of_cell(place.value());
        put(row, column++, text_of_cell(cell, line));
      }
      if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    for (const pugi::xml_node merged : child_named(sheet, "mergeCells"))
      fill_down(merged.attribute("ref").value(), rows);
    return rows;
  }

  void put(Record& row, std::size_t column, std::string text) {
    if (text.empty()) return;
    if (column >= RecordReader::kMaxCells) throw damaged("a cell is past the last column");
    const std::size_t width = std::max(row.cells.size(), column + 1);
    count(text.size() + (width - row.cells.size()) * sizeof(std::string), cell_bytes_);
    row.cells.resize(width);
    row.cells[column] = std::move(text);
  }

  /// Cells that are merged downwards, as in "B2:B5", all have the value of the first.
  void fill_down(std::string_view range, std::vector<Record>& rows) {
    const std::vector<std::string_view> ends = split(range, ':');
    const std::size_t column = column_of_cell(ends.front());
    const auto first = std::ranges::lower_bound(rows, row_of_cell(ends.front()), {}, &Record::line);
    if (first == rows.end() || first->line != row_of_cell(ends.front()) ||
        column >= first->cells.size() || first->cells[column].empty())
      return;
    for (auto row = first + 1; row != rows.end() && row->line <= row_of_cell(ends.back()); ++row)
      put(*row, column, first->cells[column]);
  }

  std::string text_of_cell(pugi::xml_node cell, std::uint64_t line) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return text_of_runs(child_named(cell, "is"));
    std::string value = text_of_runs(cell);
    if (value.empty() && type != "str" && !child_named(cell, "f").empty()) {
      throw error_at(sheet_, line,
                     "a formula here has never been computed; open the workbook in a spreadsheet "
                     "and save it again");
    }
    if (value.empty() || type == "e") return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "d" && value.ends_with("T00:00:00")) return value.substr(0, value.find('T'));
    if (type == "s") {
      const std::size_t index = parse_number<std::size_t>(value).value_or(SIZE_MAX);
      if (index >= strings_.size()) throw damaged("a cell's text is missing");
      return strings_[index];
    }
    const std::optional<double> number = type == "n" ? parse_number<double>(value) : std::nullopt;
    if (!number) return value;
    const std::size_t style = cell.attribute("s").as_uint();
    return text_of_number(*number, value, style < styles_.size() ? styles_[style] : CellStyle());
  }

  std::string text_of_number(double number, std::string_view written, CellStyle style) const {
    constexpr double kDaysToYear10000 = 2'958'466;
    if (style.shows == CellStyle::Shows::kNumber || !(std::abs(number) < kDaysToYear10000)) {
      if (std::ranges::all_of(written, is_digit))
        return fmt::format("{:0>{}}", written, style.least_digits);
      return fmt::format("{:.15g}", number);  // All that a spreadsheet shows.
    }
    // Day 1 is 1 January 1900, and day 60 a 29 February that never was.
    const double day_of_1970 = counts_from_1904_            ? 24'107
                               : number >= 1 && number < 60 ? 25'568
                                                            : 25'569;
    const std::string date = iso_date(std::round((number - day_of_1970) * 86'400) * 1e6L);
    if (style.shows == CellStyle::Shows::kDate || number >= 1) return date;
    const std::size_t time = date.find('T');
    return time == std::string::npos ? "00:00:00" : date.substr(time + 1);
  }

  std::string name_;
  std::map<std::string, std::string> parts_;
  std::map<std::string, std::string> sheet_paths_;  ///< By the id of their relationship.
  std::vector<std::string> strings_;
  std::vector<CellStyle> styles_;
  bool counts_from_1904_ = false;
  std::string sheet_;  ///< The name of the one that is being read.
  std::size_t xml_bytes_ = 0;
  std::size_t cell_bytes_ = 0;
};

}  // namespace

std::vector<TableRows> read_workbook(ByteSource& bytes, const std::string& sheet) {
  return Workbook(bytes).tables(sheet);
}

}  // namespace pds
