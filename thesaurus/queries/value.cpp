#include "thesaurus/queries/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace pds::queries {
namespace {

std::string with_commas(const Value::List& items) {
  std::string text;
  for (const Value& item : items) text += (&item == items.data() ? "" : ", ") + item.text();
  return text;
}

std::string unused_name(std::string name, const auto& is_taken) {
  while (is_taken(name)) name += '_';
  return name;
}

}  // namespace

Value::Value(Record record) : held_(std::make_shared<const Record>(std::move(record))) {}

TableCell Value::cell() const {
  return std::visit(
      ByType{
          [](bool yes) -> TableCell { return yes ? "true" : "false"; },
          [](const Fields&) -> TableCell { throw std::logic_error("fields fill no one cell"); },
          [](const std::shared_ptr<const List>& list) -> TableCell { return with_commas(*list); },
          [](const std::shared_ptr<const Record>& record) {
            return record->columns.front().value.cell();
          },
          [](const auto& scalar) -> TableCell { return scalar; }},
      held_);
}

std::string Value::text() const {
  return std::visit(ByType{[](std::monostate) { return std::string(); },
                           [](double number) { return fmt::format("{:.7g}", number); },
                           [](const auto& other) { return fmt::format("{}", other); }},
                    cell());
}

TableCell Value::shown() const {
  if (const auto* record = std::get_if<std::shared_ptr<const Record>>(&held_)) {
    const std::vector<Member>& columns = (*record)->columns;
    const auto display = std::ranges::find(columns, "display", &Member::name);
    return (display != columns.end() ? *display : columns.front()).value.shown();
  }
  if (!std::holds_alternative<std::shared_ptr<const List>>(held_)) return cell();
  List items;
  for (const Value& item : list()) {
    const TableCell one = item.shown();
    const auto* text = std::get_if<std::string>(&one);
    items.push_back(text != nullptr ? Value(*text) : item);
  }
  return with_commas(items);
}

const Value& Record::operator[](std::string_view name) const {
  for (const auto* members : {&columns, &details}) {
    const auto found = std::ranges::find(*members, name, &Member::name);
    if (found != members->end()) return found->value;
  }
  throw std::logic_error(fmt::format("a record lacks the member '{}'", name));
}

std::vector<std::string_view> Record::column_names() const {
  std::vector<std::string_view> names;
  for (const Member& column : columns) names.push_back(column.name);
  return names;
}

Record Record::with(const std::vector<Member>& more) && {
  columns.insert(columns.begin(), more.begin(), more.end());
  return std::move(*this);
}

void write_table(const Table& table, TableFormat format, const TextSink& sink) {
  std::vector<std::string_view> plain = table.columns;
  const bool is_for_people = format == TableFormat::kTable;
  if (is_for_people) std::erase_if(plain, [](auto name) { return name.starts_with("display"); });
  const Value::List& rows = table.rows.list();
  const auto fields_of = [&](const Value& row) -> const Fields& {
    return std::get<Fields>(row.record()["fields"].held());
  };
  std::vector<std::string> field_names = table.field_names;
  if (plain.back() == "fields") {
    plain.pop_back();
    for (const Value& row : rows) {
      for (const auto& [name, value] : fields_of(row)) {
        if (std::ranges::count(field_names, name) == 0) field_names.push_back(name);
      }
    }
  }
  std::vector<std::string> header(plain.begin(), plain.end());
  for (const std::string& name : field_names)
    header.push_back(
        unused_name(name, [&](const auto& one) { return std::ranges::count(header, one) > 0; }));

  TableWriter writer(header, format, sink);
  std::vector<TableCell> cells;
  for (const Value& row : rows) {
    cells.clear();
    for (const std::string_view name : plain) {
      const Value& value = row.record()[name];
      cells.push_back(is_for_people ? value.shown() : value.cell());
    }
    for (const std::string& name : field_names) {
      const Fields& fields = fields_of(row);
      const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
      cells.push_back(found == fields.end() ? TableCell() : TableCell(found->second));
    }
    writer.add_row(cells);
  }
  writer.finish();
}

std::vector<std::pair<std::string, TableCell>> row_of(const Record& record) {
  std::vector<std::pair<std::string, TableCell>> row;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(row, [&](const auto& cell) { return cell.first == name; });
  };
  for (const auto& [name, value] : record.columns) {
    if (const auto* fields = std::get_if<Fields>(&value.held())) {
      for (const auto& [field, text] : *fields)
        row.emplace_back(unused_name(field, is_taken), text);
    } else {
      row.emplace_back(name, value.cell());
    }
  }
  return row;
}

}  // namespace pds::queries
