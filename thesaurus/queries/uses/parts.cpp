#include "thesaurus/queries/uses/parts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "corpus/fields/field_values.hpp"

namespace pds {
namespace {

constexpr std::size_t kMostParts = 12;

std::vector<Condition> conditions_among(const std::vector<std::string>& given) {
  std::vector<Condition> conditions;
  for (const std::string& text : given) {
    if (is_condition(text)) conditions.push_back(Condition::parse(text));
  }
  return conditions;
}

/// Whether the names of `path` come together in the path of the file.
bool lies_in(const std::string& file, const std::string& path) {
  const auto framed = [](const std::string& text) {
    return (std::filesystem::path("/") / text / "").lexically_normal().string();
  };
  return framed(file).find(framed(path)) != std::string::npos;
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

using Values = std::vector<FieldValues::Value>;

/// The part of each of the `values`, which are in their order.
std::vector<std::uint8_t> group_values(const Values& values, std::vector<std::string>& names) {
  std::vector part_of(values.size(), CorpusParts::kInNone);
  const auto numbers =
      std::ranges::count_if(values, [](const auto& value) { return value.place.has_value(); });
  if (values.size() > kMostParts && numbers > 1) {
    const auto place = [&](std::ptrdiff_t i) { return values[i].place.value_or(0); };
    const double range = place(numbers - 1) - place(0);
    std::string first;
    double last_bin = -1;
    for (std::ptrdiff_t i = 0; i < numbers; ++i) {
      const std::string& value = values[i].text;
      const double share = range > 0 ? (place(i) - place(0)) / range
                                     : static_cast<double>(i) / static_cast<double>(numbers);
      const double bin = std::min<double>(kMostParts - 1, std::floor(share * kMostParts));
      if (bin != std::exchange(last_bin, bin)) names.push_back(first = value);
      if (value != first) names.back() = fmt::format("{}–{}", first, value);
      part_of[i] = names.size() - 1;
    }
  } else {
    std::vector<std::size_t> shown(values.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (shown.size() > kMostParts) {
      std::ranges::stable_sort(shown, std::greater(),
                               [&](std::size_t i) { return values[i].documents; });
      shown.resize(kMostParts - 1);
    }
    for (const std::size_t i : shown) {
      part_of[i] = names.size();
      names.push_back(values[i].text);
    }
  }
  if (std::ranges::count(part_of, CorpusParts::kInNone) > 0) names.emplace_back("(others)");
  std::ranges::replace(part_of, CorpusParts::kInNone, names.size() - 1);
  return part_of;
}

}  // namespace

std::vector<bool> select_documents(const Documents& documents,
                                   const std::vector<std::string>& given) {
  std::vector<bool> selected = documents.select(conditions_among(given));
  for (const std::string& path : given) {
    if (is_condition(path)) continue;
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

CorpusParts two_parts(const StoredCorpus& corpus, const std::vector<std::string>& a,
                      const std::vector<std::string>& b) {
  if (a.empty() || b.empty())
    throw UsageError("give both parts, as in --a 'year<1900' --b 'year>=1900'");
  const std::vector<bool> in_a = select_documents(corpus.documents(), a);
  const std::vector<bool> in_b = select_documents(corpus.documents(), b);
  CorpusParts parts{{conjunction_of(a), conjunction_of(b)}};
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
  if (documents.field_names().empty())
    throw Error(
        "the documents have no fields; build the thesaurus from several files, or with --metadata");
  const FieldValues all = values_of(documents, FieldRef::parse(field));
  if (!all.doubt.empty()) throw Error("{}", all.doubt);
  const std::vector<bool> selected = select_documents(documents, where);
  const auto is_compared = [&](std::size_t number) {
    return selected[number] && all.of_document[number] != FieldValues::kNone;
  };
  std::vector<std::uint64_t> counts(all.values.size());
  for (std::size_t number = 0; number < documents.size(); ++number) {
    if (is_compared(number)) ++counts[all.of_document[number]];
  }
  Values values;
  std::vector<std::size_t> place_of;  // In `values`, of each of `all.values`.
  for (std::size_t i = 0; i < counts.size(); ++i) {
    place_of.push_back(values.size());
    if (counts[i] > 0) values.emplace_back(all.values[i]).documents = counts[i];
  }
  if (values.size() < 2)
    throw Error(
        "{} has {}, so there is nothing to compare; choose another field", field,
        values.empty() ? "no value in these documents" : "only the value " + values[0].text);

  CorpusParts parts{.part_of = std::vector(documents.size(), CorpusParts::kInNone)};
  const std::vector<std::uint8_t> part_of = group_values(values, parts.names);
  for (std::size_t number = 0; number < documents.size(); ++number) {
    if (is_compared(number)) parts.part_of[number] = part_of[place_of[all.of_document[number]]];
  }
  count_sizes(corpus, parts);
  return parts;
}

std::string values_tested(const Documents& documents, const std::vector<std::string>& conditions) {
  return values_tested(documents, conditions_among(conditions));
}

}  // namespace pds
