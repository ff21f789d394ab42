// A call for each registered query. docs/explorer.md lists them.

#include "explorer/api.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "explorer/limits.hpp"

namespace pds::explorer {
namespace {

using queries::Value;
constexpr auto kHttp = queries::Face::kHttp;

Json as_json(const queries::Record& record);

Json as_json(const Value& value) {
  const ByType convert{
      [](std::monostate) { return Json(); },
      [](double number) { return json_number(number); },
      [](const Fields& fields) {
        Json object = Json::object();
        for (const auto& [name, text] : fields) object[name] = text;
        return object;
      },
      [](const std::shared_ptr<const Value::List>& list) {
        Json array = Json::array();
        for (const Value& item : *list) array.push_back(as_json(item));
        return array;
      },
      [](const std::shared_ptr<const queries::Record>& record) { return as_json(*record); },
      [](const auto& scalar) { return Json(scalar); }};
  return std::visit(convert, value.held());
}

Json as_json(const queries::Record& record) {
  Json object = Json::object();
  for (const auto* members : {&record.columns, &record.details}) {
    for (const auto& [name, value] : *members) object[std::string(name)] = as_json(value);
  }
  return object;
}

/// Those that are not empty.
std::vector<std::string> values_of(const Request& request, const std::string& name) {
  std::vector<std::string> values;
  for (auto [at, end] = request.parameters.equal_range(name); at != end; ++at) {
    const std::string& value = at->second;
    if (value.size() > kMostParameterBytes)
      throw UsageError("'{}' is longer than {} bytes; shorten it", name, kMostParameterBytes);
    if (!is_utf8(value) || value.find('\0') != std::string::npos)
      throw UsageError("'{}' is not text; send it as UTF-8", name);
    if (!value.empty()) values.push_back(value);
  }
  if (values.size() > kMostConditions)
    throw UsageError("'{}' is given more than {} times; give fewer", name, kMostConditions);
  return values;
}

/// The members of a JSON object as parameters. An array repeats one.
queries::Arguments arguments_in(const std::string& body) {
  constexpr std::string_view kShape =
      "send the options as a JSON object of texts and lists of them";
  // Refusing what is deeper while it is parsed keeps a short text from taking much memory.
  const auto is_shallow = [&](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > 2) throw UsageError("{}", kShape);
    return true;
  };
  const auto object = nlohmann::json::parse(body, is_shallow, /*allow_exceptions=*/false);
  if (!object.is_object()) throw UsageError("{}", kShape);
  queries::Arguments arguments;
  for (const auto& [name, values] : object.items()) {
    // A scalar is a range of itself, and null an empty one.
    for (const auto& value : values) {
      if (values.is_object() || value.is_structured()) throw UsageError("{}", kShape);
      arguments[name].push_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
  return arguments;
}

queries::Arguments arguments_of(const queries::Query& query, const Request& request) {
  if (query.saves) return arguments_in(request.body);
  queries::Arguments arguments;
  for (const queries::Option& option : query.options) {
    const std::string name(option.name);
    arguments[name] =
        option.is(queries::kBody) ? std::vector{request.body} : values_of(request, name);
  }
  return arguments;
}

}  // namespace

std::string_view method_of(const queries::Query& query) {
  const auto is_body = [](const queries::Option& option) { return option.is(queries::kBody); };
  return query.saves || std::ranges::any_of(query.options, is_body) ? "POST" : "GET";
}

Json answer_of(queries::Query query, const Thesaurus& thesaurus, const Request& request) {
  query.read(arguments_of(query, request), kHttp);
  return as_json(query.ask(thesaurus).record);
}

}  // namespace pds::explorer
