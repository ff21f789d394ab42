#include <algorithm>

#include "base/error.hpp"
#include "corpus/fields/comparator.hpp"
#include "corpus/fields/field_values.hpp"
#include "corpus/fields/names.hpp"

namespace pds {
namespace {

std::vector<Truth> compare_all(const Documents& documents, const Condition& condition,
                               const FieldComparison& comparison) {
  const FieldType type = documents.type_of(comparison.field);
  const Comparator comparator(comparison, type);
  const auto refuse = [&](std::string_view reason) {
    return Error("{}: {}{}", comparison.text, reason, values_tested(documents, {&condition, 1}));
  };
  bool lacks_witness = comparator.needs_witness();
  std::vector<Truth> verdicts(documents.size(), comparator.verdict(""));
  std::string last_value;
  Truth last_verdict{};
  documents.for_each_value(find_field(documents.field_names(), comparison.field.name),
                           [&](std::size_t index, std::string_view value) {
                             if (value != last_value) {
                               last_value = value;
                               last_verdict = comparator.verdict(value);
                               lacks_witness = lacks_witness && !comparator.matches_text(value);
                             }
                             verdicts[index] = last_verdict;
                           });
  if (lacks_witness && comparison.may_run_on()) {
    throw refuse(fmt::format(
        "no document has the value '{}'; write each comparison whole, as in 'a=1 or a=2', or put "
        "the value in straight double quotes",
        comparison.value));
  }
  if (const std::string reason = comparator.refusal(); !reason.empty()) throw refuse(reason);
  if (lacks_witness) {
    throw refuse(fmt::format(
        "'{}' can be compared only as text here, and no document has it; if that is meant, put it "
        "in double quotes",
        comparison.value));
  }
  return verdicts;
}

/// Throws the reason why the condition's verdict on a document is unknown.
void explain_doubt(const Documents& documents, const Condition& condition, std::size_t index) {
  const Document document = documents.document(index);
  for (const FieldComparison& comparison : condition.comparisons()) {
    const FieldType type = documents.type_of(comparison.field);
    const Comparator comparator(comparison, type);
    documents.for_each_value(find_field(documents.field_names(), comparison.field.name),
                             [&](std::size_t other, std::string_view value) {
                               if (other != index || comparator.verdict(value) != Truth::kUnknown)
                                 return;
                               throw error_at(
                                   document.file, document.line,
                                   fmt::format("{}: {}", comparison.text, comparator.doubt(value)));
                             });
  }
}

}  // namespace

void require_fields(std::span<const Condition> conditions, const std::vector<std::string>& names) {
  for (const Condition& condition : conditions) {
    for (const FieldComparison& comparison : condition.comparisons()) {
      try {
        find_field(names, comparison.field.name);
      } catch (const Error& error) {
        throw Error("{}: {}{}", condition.to_string(), error.what(),
                    condition.comparisons().size() > 1
                        ? ". Put a name or a value that has 'and' or 'or' in double quotes"
                        : "");
      }
    }
  }
}

std::vector<bool> Documents::select(std::span<const Condition> conditions) const {
  require_fields(conditions, field_names());
  std::vector<bool> chosen(size(), true);
  std::vector<std::vector<Truth>> verdicts;
  std::vector<std::string> texts;
  for (const Condition& condition : conditions) {
    texts.push_back(condition.to_string());
    verdicts.push_back(condition.verdicts([&](const FieldComparison& comparison) {
      return compare_all(*this, condition, comparison);
    }));
    for (std::size_t index = 0; index < size(); ++index) {
      if (verdicts.back()[index] == Truth::kNo) chosen[index] = false;
    }
  }
  // A doubt matters only in a document that nothing else rules out.
  for (std::size_t at = 0; at < conditions.size(); ++at) {
    for (std::size_t index = 0; index < size(); ++index) {
      if (verdicts[at][index] == Truth::kUnknown && chosen[index])
        explain_doubt(*this, conditions[at], index);
    }
  }
  if (!conditions.empty() && std::find(chosen.begin(), chosen.end(), true) == chosen.end())
    throw Error("no document has {}{}", conjunction_of(texts), values_tested(*this, conditions));
  return chosen;
}

}  // namespace pds
