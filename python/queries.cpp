// The registered queries, for pds/_queries.py to make methods of.

#include <nanobind/stl/string_view.h>

#include "python/binding.hpp"
#include "report/comparison_page.hpp"
#include "thesaurus/queries/query.hpp"

namespace pds::python {
namespace {

using queries::Value;
constexpr auto kPython = queries::Face::kPython;

nb::object as_python(const TableCell& cell) {
  return std::visit(ByType{[](std::monostate) -> nb::object { return nb::none(); },
                           [](const std::string& text) { return decoded(text); },
                           [](auto number) { return nb::cast(number); }},
                    cell);
}

/// Gives records the classes of pds/_records.py.
class Converter {
 public:
  nb::object convert(const Value& value) const {
    const ByType by_type{
        [](bool yes) { return nb::cast(yes); },
        [](const Fields& fields) -> nb::object {
          nb::dict named;
          for (const auto& [name, text] : fields) named[decoded(name)] = decoded(text);
          return named;
        },
        [&](const std::shared_ptr<const Value::List>& list) -> nb::object {
          const nb::object items = results_();
          for (const Value& item : *list) nb::borrow<nb::list>(items).append(convert(item));
          return items;
        },
        [&](const std::shared_ptr<const queries::Record>& record) { return convert(*record); },
        [](const auto& scalar) { return as_python(scalar); }};
    return std::visit(by_type, value.held());
  }

  nb::object convert(const queries::Record& record) const {
    nb::object made = nb::getattr(records_, name(record.type.empty() ? "Record" : record.type))();
    for (const auto& [column, cell] : row_of(record)) made[name(column)] = as_python(cell);
    const nb::object attributes = made.attr("__dict__");
    for (const auto* members : {&record.columns, &record.details}) {
      for (const auto& [member, value] : *members) attributes[name(member)] = convert(value);
    }
    return made;
  }

 private:
  /// One str for all the records that have it.
  nb::handle name(std::string_view text) const {
    const auto known = names_.find(text);
    return known != names_.end() ? known->second
                                 : names_.emplace(text, decoded(text)).first->second;
  }

  nb::module_ records_ = nb::module_::import_("pds._records");
  nb::object results_ = records_.attr("Results");
  mutable std::map<std::string, nb::object, std::less<>> names_;
};

Value description_of(const queries::Query& query) {
  std::vector<queries::Record> options;
  for (const queries::Option& option : query.options) {
    if (!option.is_in(kPython)) continue;
    options.push_back({.columns = {{"name", option.name},
                                   {"keyword", option.name_in(kPython)},
                                   {"flag", option.name_in(queries::Face::kShell)},
                                   {"help", option.help},
                                   {"default", option.value()},
                                   {"is_required", option.is(queries::kRequired)},
                                   {"is_positional", option.is(queries::kPositional)}}});
  }
  return queries::Record{
      .columns = {{"name", query.name}},
      .details = {{"command", query.command.empty() ? query.name : query.command},
                  {"help", query.help},
                  {"gives", query.gives},
                  {"options", options}}};
}

}  // namespace

nb::object words_in_python(const std::vector<Word>& words) {
  return Converter().convert(Value(words));
}

nb::object described_queries() {
  std::vector<Value> described;
  for (const queries::QueryMaker make : queries::registry())
    described.push_back(description_of(make()));
  return Converter().convert(Value(described));
}

nb::object ask(const Thesaurus& thesaurus, std::string_view name, const nb::dict& given) {
  queries::Arguments arguments;
  for (const auto [key, values] : given) {
    for (const auto& bytes : nb::cast<std::vector<nb::bytes>>(values))
      arguments[nb::cast<std::string>(key)].emplace_back(bytes.c_str(), bytes.size());
  }
  queries::Query query = queries::query_named(name);
  query.read(arguments, kPython);
  queries::Answer answer;
  {
    const nb::gil_scoped_release released;
    answer = query.ask(thesaurus);
  }
  nb::object made = Converter().convert(answer.record);
  if (const auto* comparison = std::any_cast<WordComparison>(&answer.result)) {
    const std::string axis = arguments.contains("by") ? arguments["by"].front() : "Part";
    made.attr("_page") =
        nb::cpp_function([found = *comparison, axis] { return decoded(word_page(found, axis)); });
  }
  return made;
}

}  // namespace pds::python
