#include "thesaurus/queries/uses/parts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostParts = 12;

bool is_path(std::string_view condition) {
  return condition.find_first_of("=<>") == std::string_view::npos;
}

/// Whether the names of `path` come together in the path of the file.
bool lies_in(const std::string& file, const std::string& path) {
  const auto framed = [](const std::string& text) {
    return (std::filesystem::path("/") / text / "").lexically_normal().string();
  };
  return framed(file).find(framed(path)) != std::string::npos;
}

std::vector<bool> select_documents(const Documents& documents,
                                   const std::vector<std::string>& given) {
  std::vector<Condition> conditions;
  for (const std::string& text : given) {
    if (!is_path(text)) conditions.push_back(Condition::parse(text));
  }
  std::vector<bool> selected =
      conditions.empty() ? std::vector(documents.size(), true) : documents.select(conditions);
  for (const std::string& path : given) {
    if (!is_path(path)) continue;
    bool exists = false;
    for (std::size_t number = 0; number < documents.size(); ++number) {
      const bool is_inside = lies_in(documents.document(number).file, path);
      exists |= is_inside;
      selected[number] = selected[number] && is_inside;
    }
    if (std::ranges::count(selected, true) > 0) continue;
    if (exists)
      throw Error("no document meets all of '{}'; leave one out", fmt::join(given, "', '"));
    throw Error(
        "no document lies in '{}'; give a part of a path such as {}, or a condition such as "
        "FIELD=VALUE on the fields {}",
        path, documents.document(0).file, fmt::join(documents.field_names(), ", "));
  }
  return selected;
}

void count_sizes(const StoredCorpus& corpus, CorpusParts& parts) {
  parts.tokens.resize(parts.names.size());
  parts.documents.resize(parts.names.size());
  const auto words_before = [&](std::size_t document) {
    const std::uint64_t sentences = corpus.documents().first_sentence(document);
    return corpus.tokens().start_of_sentence(sentences) - 2 * sentences;
  };
  for (std::size_t first = 0, end = 0; first < parts.part_of.size(); first = end) {
    const std::uint8_t part = parts.part_of[first];
    while (end < parts.part_of.size() && parts.part_of[end] == part) ++end;
    if (part == CorpusParts::kInNone) continue;
    parts.documents[part] += end - first;
    parts.tokens[part] += words_before(end) - words_before(first);
  }
}

/// The number, or the year of a date.
std::optional<double> place_on_axis(std::string_view value) {
  const auto number =
      parse_number<double>(value.size() >= 7 && value[4] == '-' ? value.substr(0, 4) : value);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

using ValueCounts = std::vector<std::pair<std::string, std::uint64_t>>;

/// The part of each of the `values`, which are in their order.
std::map<std::string, std::uint8_t, std::less<>> group_values(ValueCounts values,
                                                              std::vector<std::string>& names) {
  std::map<std::string, std::uint8_t, std::less<>> part_of;
  const auto numbers = std::ranges::count_if(
      values, [](const auto& value) { return place_on_axis(value.first).has_value(); });
  if (values.size() > kMostParts && 2 * numbers > std::ssize(values)) {
    std::ranges::stable_sort(values, {}, [](const auto& value) {
      return place_on_axis(value.first).value_or(HUGE_VAL);
    });
    const double least = *place_on_axis(values[0].first);
    const double range = *place_on_axis(values[numbers - 1].first) - least;
    std::string first;
    double last_bin = -1;
    for (std::ptrdiff_t i = 0; i < numbers; ++i) {
      const std::string& value = values[i].first;
      const double share = range > 0 ? (*place_on_axis(value) - least) / range
                                     : static_cast<double>(i) / static_cast<double>(numbers);
      const double bin = std::min<double>(kMostParts - 1, std::floor(share * kMostParts));
      if (bin != std::exchange(last_bin, bin)) names.push_back(first = value);
      if (value != first) names.back() = fmt::format("{}–{}", first, value);
      part_of[value] = names.size() - 1;
    }
  } else {
    if (values.size() > kMostParts)
      std::ranges::stable_sort(values, std::greater(), &ValueCounts::value_type::second);
    for (const auto& [value, count] :
         std::span(values).first(values.size() > kMostParts ? kMostParts - 1 : values.size())) {
      part_of[value] = names.size();
      names.push_back(value);
    }
  }
  if (part_of.size() < values.size()) names.emplace_back("(others)");
  for (const auto& [value, count] : values) part_of.emplace(value, names.size() - 1);
  return part_of;
}

}  // namespace

CorpusParts two_parts(const StoredCorpus& corpus, const std::vector<std::string>& a,
                      const std::vector<std::string>& b) {
  if (a.empty() || b.empty())
    throw UsageError("give both parts, as in --a 'year<1900' --b 'year>=1900'");
  const std::vector<bool> in_a = select_documents(corpus.documents(), a);
  const std::vector<bool> in_b = select_documents(corpus.documents(), b);
  CorpusParts parts{
      {fmt::format("{}", fmt::join(a, " and ")), fmt::format("{}", fmt::join(b, " and "))}};
  for (std::size_t number = 0; number < in_a.size(); ++number) {
    if (in_a[number] && in_b[number])
      throw UsageError("{} is in both parts; choose conditions that no document meets together",
                       corpus.documents().document(number).file);
    parts.part_of.push_back(in_a[number] ? 0 : in_b[number] ? 1 : CorpusParts::kInNone);
  }
  count_sizes(corpus, parts);
  return parts;
}

CorpusParts parts_by_field(const StoredCorpus& corpus, std::string_view field,
                           const std::vector<std::string>& where) {
  const Documents& documents = corpus.documents();
  const std::vector<std::string>& fields = documents.field_names();
  const std::size_t column = std::ranges::find(fields, field) - fields.begin();
  if (fields.empty())
    throw Error(
        "the documents have no fields; build the thesaurus from several files, or with --metadata");
  if (column == fields.size()) throw Error("{}", unknown_name("field", field, fields));
  const std::vector<bool> selected = select_documents(documents, where);
  std::map<std::string, std::uint64_t> counts;
  documents.for_each_value(column, [&](std::size_t number, std::string_view value) {
    if (selected[number]) ++counts[std::string(value)];
  });
  if (counts.size() < 2)
    throw Error(
        "{} has {}, so there is nothing to compare; choose another field", field,
        counts.empty() ? "no value in these documents" : "only the value " + counts.begin()->first);
  ValueCounts values(counts.begin(), counts.end());
  std::ranges::sort(values, is_listed_before, &ValueCounts::value_type::first);

  CorpusParts parts{.part_of = std::vector(documents.size(), CorpusParts::kInNone)};
  const auto part_of = group_values(std::move(values), parts.names);
  documents.for_each_value(column, [&](std::size_t number, std::string_view value) {
    if (selected[number]) parts.part_of[number] = part_of.find(value)->second;
  });
  count_sizes(corpus, parts);
  return parts;
}

std::string values_tested(const Documents& documents, const std::vector<std::string>& conditions) {
  std::set<std::string> fields;
  for (const std::string& text : conditions) {
    if (!is_path(text)) fields.insert(Condition::parse(text).field());
  }
  std::string lists;
  for (const std::string& field : fields) {
    std::set<std::string> distinct;
    documents.for_each_value(
        std::ranges::find(documents.field_names(), field) - documents.field_names().begin(),
        [&](std::size_t, std::string_view value) { distinct.emplace(value); });
    std::vector values(distinct.begin(), distinct.end());
    lists += fmt::format("; the values of {} are {}", field, list_values(values));
  }
  return lists;
}

}  // namespace pds
