#include "thesaurus/queries/uses/parts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "corpus/fields/field_values.hpp"
#include "thesaurus/queries/counting/counting.hpp"

namespace pds {
namespace {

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
  CorpusParts parts{.names = {conjunction_of(a), conjunction_of(b)}, .bounds = {{a}, {b}}};
  for (std::size_t number = 0; number < in_a.size(); ++number) {
    if (in_a[number] && in_b[number])
      throw UsageError("{} is in both parts; choose conditions that no document meets together",
                       corpus.documents().document(number).file);
    parts.part_of.push_back(in_a[number] ? 0 : in_b[number] ? 1 : CorpusParts::kInNone);
  }
  count_sizes(corpus, parts);
  return parts;
}

CorpusParts parts_by_field(const StoredThesaurus& thesaurus, const FollowOptions& options,
                           std::span<const Span> occurrences) {
  constexpr std::size_t kUsualParts = 12;
  constexpr std::size_t kMostParts = 100;
  const StoredCorpus& corpus = thesaurus.corpus();
  const FieldTable& table = field_table(thesaurus, options.by);
  std::vector<bool> selected = select_documents(corpus.documents(), options.where);
  for (std::size_t number = 0; number < selected.size(); ++number)
    selected[number] = selected[number] && table.values.of_document[number] != FieldValues::kNone;
  const CorpusPart documents(corpus, std::move(selected));
  const Division division =
      divide(documents, table,
             {.step = options.step,
              .values = options.values,
              .most_values = kUsualParts - 1,
              .most_ranges = kUsualParts},
             Matches(documents, occurrences, thesaurus.runtime()).count_by_document());
  if (division.parts.size() < 2) {
    throw Error("{} has {}, so there is nothing to compare; {}", options.by,
                division.parts.empty() ? "no value in these documents"
                                       : "only the value " + division.parts[0].name,
                !options.values.empty() ? "give another --value"
                : options.step          ? "choose a smaller --step"
                                        : "choose another field");
  }
  if (division.parts.size() > kMostParts) {
    throw UsageError("{} would make {} parts, and {} can be compared; choose a larger --step",
                     options.by, division.parts.size(), kMostParts);
  }
  CorpusParts parts{.step = division.step, .is_by_field = true};
  for (const auto& [name, condition, from, to] : division.parts) {
    parts.names.push_back(name);
    parts.bounds.push_back({{condition}, from, to});
  }
  for (const std::uint32_t part : division.part_of)
    parts.part_of.push_back(part == Division::kInNone ? CorpusParts::kInNone : part);
  count_sizes(corpus, parts);
  return parts;
}

std::string values_tested(const Documents& documents, const std::vector<std::string>& conditions) {
  return values_tested(documents, conditions_among(conditions));
}

}  // namespace pds
