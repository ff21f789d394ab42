#include <algorithm>
#include <map>

#include "base/fingerprint.hpp"
#include "corpus/fields/field_values.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

FieldOutline outline_field(const Documents& documents, std::size_t field) {
  const std::string& name = documents.field_names()[field];
  const std::vector<FieldValues::Value> values = values_of(documents, {name}).values;
  FieldOutline outline{name, values.size()};
  outline.is_ordered = documents.type_of({name}).kind() != FieldType::Kind::kText;
  std::uint64_t total = 0;
  for (const auto& value : values)
    total += value.place || !outline.is_ordered ? value.documents : 0;
  std::uint64_t before = 0;
  for (const auto& value : values) {
    if (2 * before <= total && value.is_exact == outline.is_ordered) outline.median = value.text;
    before += value.documents;
  }
  const std::size_t kept = std::min(values.size(), FieldOutline::kMostValues);
  for (std::size_t i = 0; i < kept; ++i) {
    const auto& value = values[i == 0 ? 0 : i * (values.size() - 1) / (kept - 1)];
    outline.values.emplace_back(value.text, value.documents);
  }
  return outline;
}

/// The sum of the confidences of its nearest neighbours; 0 in a thesaurus without any.
double merit_as_suggestion(const ThesaurusIndex& index, WordId word) {
  constexpr std::size_t kJudgedNeighbors = 3;
  double sum = 0;
  for (std::size_t place = 0; place < std::min(kJudgedNeighbors, index.related(word).size());
       ++place)
    sum += index.neighbor(word, place).confidence.value_or(0);
  return sum;
}

std::vector<Word> suggested_words(const ThesaurusIndex& index) {
  constexpr std::size_t kJudged = 150;
  constexpr std::size_t kSuggested = 8;
  // The commonest words of a tag, such as "be", say little about a corpus.
  constexpr std::size_t kPassedOver = 15;
  // The terms are one group, and the words of each tag another.
  std::map<std::pair<bool, Pos>, std::vector<WordId>> groups;
  for (const WordId word : index.headwords_by_count()) {
    const bool is_term = index.terms().is_term(word);
    auto& group = groups[{is_term, is_term ? Pos::kNone : index.vocabulary().pos(word)}];
    if (group.size() < kJudged && !index.related(word).empty()) group.push_back(word);
  }
  std::vector<Word> words;
  for (auto& [kind, group] : groups) {
    if (group.size() == kJudged) group.erase(group.begin(), group.begin() + kPassedOver);
    std::ranges::stable_sort(group, std::greater(),
                             [&](WordId word) { return merit_as_suggestion(index, word); });
    // A word and its nearest neighbour would show much the same.
    std::vector<WordId> chosen;
    for (const WordId word : group) {
      if (chosen.size() < kSuggested &&
          std::ranges::count(chosen, index.related(word)[0].word) == 0)
        words.push_back(index.word(chosen.emplace_back(word)));
    }
  }
  return words;
}

}  // namespace

const Overview& Thesaurus::overview() const {
  return stored_->kept<Overview>([&] {
    const Documents& documents = stored_->corpus().documents();
    Overview overview{.documents = documents.size(),
                      .sentences = documents.first_sentence(documents.size()),
                      .has_sources = stored_->corpus().has_sources(),
                      .has_confidence = stored_->index().has_confidences(),
                      .suggestions = suggested_words(stored_->index())};
    for (std::size_t field = 0; field < documents.field_names().size(); ++field)
      overview.fields.push_back(outline_field(documents, field));
    return overview;
  });
}

namespace queries {

template <>
Record record_of(const FieldOutline& field) {
  std::vector<Record> values;
  for (const auto& [value, documents] : field.values)
    values.push_back({.columns = {{"value", value}, {"documents", documents}}});
  return {.columns = {{"name", field.name}, {"distinct", field.distinct}, {"median", field.median}},
          .details = {{"is_ordered", field.is_ordered}, {"values", values}}};
}

Query overview() {
  return {.name = "overview",
          .help = "Say what a thesaurus is of",
          .answer = [](const Thesaurus& thesaurus) {
            const Overview& found = thesaurus.overview();
            const auto folder = (thesaurus.folder() / "").lexically_normal().parent_path();
            const std::uint64_t id = fingerprint(std::as_bytes(std::span(folder.native())));
            const Record record{.columns = {{"name", folder.filename().string()},
                                            {"method", thesaurus.facts().method},
                                            {"tokens", thesaurus.facts().tokens},
                                            {"sentences", found.sentences},
                                            {"documents", found.documents},
                                            {"entries", thesaurus.size()},
                                            {"neighbors", thesaurus.facts().neighbors}},
                                .details = {{"id", fmt::format("{:016x}", id)},
                                            {"has_sources", found.has_sources},
                                            {"has_confidence", found.has_confidence},
                                            {"min_confidence", SynonymOptions().min_confidence},
                                            {"fields", found.fields},
                                            {"suggestions", found.suggestions}}};
            return Answer{record, {record.column_names(), std::vector{record}}};
          }};
}

}  // namespace queries
}  // namespace pds
