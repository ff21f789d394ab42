#include "corpus/fields/field_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "corpus/fields/names.hpp"

namespace pds {
namespace {

/// A value as some documents spell it.
struct Spelt {
  std::string_view text;
  std::uint32_t number;  ///< In the order in which they were met.
  std::optional<FieldType::Meaning> meaning;
};

bool is_listed_before(const Spelt& a, const Spelt& b) {
  if (!a.meaning || !b.meaning)
    return std::tuple(!a.meaning, a.text) < std::tuple(!b.meaning, b.text);
  // Of the spellings of one value, the shortest comes first and stands for them all.
  return std::tuple(a.meaning->by_custom, !a.meaning->is_exact, a.text.size(), a.text) <
         std::tuple(b.meaning->by_custom, !b.meaning->is_exact, b.text.size(), b.text);
}

/// "'a', 'b', 'c'", without the middle of a long list.
std::string list_values(const std::vector<FieldValues::Value>& values) {
  constexpr std::size_t kShown = 30;
  std::string list;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (at == kShown / 2 && values.size() > kShown) {
      list += ", ...";
      at = values.size() - kShown / 2;
    }
    list += fmt::format("{}'{:.80}'", at == 0 ? "" : ", ", values[at].text);
  }
  return list;
}

}  // namespace

FieldValues values_of(const Documents& documents, const FieldRef& field) {
  const FieldType type = documents.type_of(field);
  FieldValues found{.of_document = std::vector(documents.size(), FieldValues::kNone)};
  std::unordered_map<std::string, std::uint32_t> numbers;
  documents.for_each_value(
      find_field(documents.field_names(), field.name),
      [&](std::size_t index, std::string_view value) {
        found.of_document[index] =
            numbers.try_emplace(std::string(value), numbers.size()).first->second;
      });
  std::vector<Spelt> spellings;
  for (const auto& [text, number] : numbers) spellings.push_back({text, number, type.read(text)});
  std::ranges::sort(spellings, is_listed_before);

  std::vector<std::uint32_t> places(spellings.size());
  std::optional<FieldType::Meaning> before;
  for (const auto& [text, number, meaning] : spellings) {
    if (!meaning) {
      found.values.push_back({std::string(text)});
    } else if (!before || !meaning->is_exact || meaning->by_custom != before->by_custom) {
      const Extent& extent = meaning->by_custom[0];
      const auto place = type.kind() == FieldType::Kind::kDate ? year_of(extent) : extent.first;
      found.values.push_back(
          {type.spelling(text), 0, static_cast<double>(place), meaning->is_exact});
      if (before && meaning->by_custom[1] < before->by_custom[1] && found.doubt.empty()) {
        found.doubt = fmt::format(
            "the order of '{}' and '{}' depends on how they are read; name the field as '{}:{}' or "
            "'{}:{}'",
            found.values.end()[-2].text, text, field.name, type.customs()[0], field.name,
            type.customs()[1]);
      }
      before = meaning;
    }
    places[number] = found.values.size() - 1;
  }
  for (std::uint32_t& value : found.of_document) {
    if (value != FieldValues::kNone) ++found.values[value = places[value]].documents;
  }
  return found;
}

std::string values_tested(const Documents& documents, std::span<const Condition> conditions) {
  std::set<std::string> listed;
  std::string lists;
  for (const Condition& condition : conditions) {
    for (const FieldComparison& comparison : condition.comparisons()) {
      if (!listed.insert(field_key(comparison.field.name)).second) continue;
      lists += fmt::format("; the values of {} are {}", comparison.field.name,
                           list_values(values_of(documents, comparison.field).values));
    }
  }
  return lists;
}

}  // namespace pds
