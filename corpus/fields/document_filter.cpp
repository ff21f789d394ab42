#include "corpus/fields/document_filter.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "corpus/fields/comparator.hpp"
#include "corpus/fields/names.hpp"

namespace pds {
namespace {

std::string_view tested_value(const Document& document, const std::string& field) {
  const std::string_view own = value_of(document.fields, field);
  return own.empty() && field_key(field) == "language" ? value_of(document.fields, kLanguageField)
                                                       : own;
}

}  // namespace

DocumentFilter::DocumentFilter(std::span<const std::string> where, std::vector<bool> chosen)
    : conditions_(parse_conditions(where)), chosen_(std::move(chosen)) {
  for (const Condition& condition : conditions_) {
    for (const FieldComparison& comparison : condition.comparisons()) {
      if (std::ranges::count(fields_, comparison.field, &TestedField::field) == 0)
        fields_.push_back({comparison.field, FieldType(comparison.field)});
    }
  }
}

const FieldType& DocumentFilter::type_of(const FieldRef& field) const {
  return std::ranges::find(fields_, field, &TestedField::field)->type;
}

std::vector<bool> DocumentFilter::judge(std::span<const Document> documents) {
  std::vector<bool> meets(documents.size(), true);
  if (conditions_.empty()) return meets;
  for (const Document& document : documents) {
    for (const auto& [name, value] : document.fields) {
      if (field_names_.size() < Documents::kMaxFields) field_names_.insert(name);
    }
    Fields values;
    for (auto& [field, type] : fields_)
      type.add(values.emplace_back(field.name, tested_value(document, field.name)).second);
    tested_.add(document.file, document.line, values);
  }
  for (const Condition& condition : conditions_) {
    const std::vector<Truth> verdicts = condition.verdicts([&](const FieldComparison& comparison) {
      const Comparator comparator(comparison, type_of(comparison.field));
      std::vector<Truth> each(documents.size(), Truth::kUnknown);
      if (!comparator.refusal().empty()) return each;
      std::ranges::transform(documents, each.begin(), [&](const Document& document) {
        return comparator.verdict(tested_value(document, comparison.field.name));
      });
      return each;
    });
    for (std::size_t at = 0; at < meets.size(); ++at)
      meets[at] = meets[at] && verdicts[at] == Truth::kYes;
  }
  for (std::size_t at = 0; at < meets.size(); ++at) {
    if (taken_.size() < chosen_.size()) meets[at] = chosen_[taken_.size()];
    taken_.push_back(meets[at]);
  }
  return meets;
}

void DocumentFilter::finish() {
  if (taken_.empty()) return;
  require_fields(conditions_, {field_names_.begin(), field_names_.end()});
  std::vector<bool> right =
      tested_.finish(std::vector<std::uint32_t>(taken_.size())).select(conditions_);
  if (right == taken_) return;
  std::vector<std::string> stated;
  for (const auto& [field, type] : fields_)
    stated.push_back(with_notation(field.name, type.notation()));
  throw Misjudged(
      Error("the first documents did not show how the fields are written, and this input "
            "cannot be read twice; in the condition, write '{}'",
            fmt::join(stated, "', '")),
      std::move(right));
}

}  // namespace pds
