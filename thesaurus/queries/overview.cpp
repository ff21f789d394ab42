#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/fingerprint.hpp"
#include "corpus/fields/field_values.hpp"
#include "corpus/languages/language.hpp"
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

/// By word: how much more often than by chance it comes again soon after a use. A word that names a
/// subject does, and a function word does not, in any language and without tags.
std::vector<double> recurrence_of_words(const TokenPages& tokens, const Vocabulary& vocabulary) {
  constexpr std::uint64_t kStretches = 64;
  constexpr std::uint64_t kStretchTokens = 8192;
  constexpr std::uint64_t kSoon = 100;
  const auto size = static_cast<double>(tokens.size());
  std::vector<double> found(vocabulary.size(), 1);
  std::vector<double> expected(vocabulary.size(), 1);
  std::vector<std::uint64_t> soon_until(vocabulary.size());
  const std::uint64_t stride = std::max(kStretchTokens, tokens.size() / kStretches);
  for (std::uint64_t start = 0; start < tokens.size(); start += stride) {
    for (std::uint64_t at = start; at < std::min(start + kStretchTokens, tokens.size()); ++at) {
      const WordId word = tokens[static_cast<Position>(at)];
      if (at < std::exchange(soon_until[word], at + kSoon)) ++found[word];
      expected[word] -= std::expm1(-static_cast<double>(kSoon * vocabulary.count(word)) / size);
    }
  }
  std::ranges::transform(found, expected, found.begin(), std::divides());
  return found;
}

/// The commonest entries of each tag of content words, and the commonest terms.
std::map<std::pair<bool, Pos>, std::vector<WordId>> common_entries(const ThesaurusIndex& index) {
  constexpr std::size_t kJudged = 300;
  std::map<std::pair<bool, Pos>, std::vector<WordId>> groups;
  for (const WordId word : index.headwords_by_count()) {
    const Pos pos = index.vocabulary().pos(word);
    if (!is_nominal(pos) && pos != Pos::kVerb && pos != Pos::kAdj && pos != Pos::kNone) continue;
    const bool is_term = index.terms().is_term(word);
    auto& group = groups[{is_term, is_term ? Pos::kNone : pos}];
    if (group.size() < kJudged && !index.related(word).empty()) group.push_back(word);
  }
  return groups;
}

std::vector<Word> suggested_words(const ThesaurusIndex& index, const TokenPages& tokens) {
  constexpr std::size_t kSuggested = 8;
  constexpr std::size_t kTopical = 40;
  const std::vector<double> of_word = recurrence_of_words(tokens, index.vocabulary());
  const auto recurrence = [&](WordId word) {
    if (!index.terms().is_term(word)) return of_word[word];
    double most = 0;
    for (const WordId part : index.terms().table().tokens[word - index.terms().first()])
      most = std::max(most, of_word[part]);
    return most;
  };
  std::vector<Word> words;
  for (auto& [kind, group] : common_entries(index)) {
    std::ranges::stable_sort(group, std::greater(), recurrence);
    group.resize(std::min(group.size(), kTopical));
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

std::vector<std::string> tags_of_entries(const ThesaurusIndex& index) {
  std::set<Pos> tags;
  for (const WordId word : index.headwords()) tags.insert(index.vocabulary().pos(word));
  tags.erase(Pos::kNone);
  std::vector<std::string> names;
  for (const Pos pos : tags) names.emplace_back(pos_name(pos));
  return names;
}

}  // namespace

const Overview& Thesaurus::overview() const {
  return stored_->kept<Overview>([&] {
    const Documents& documents = stored_->corpus().documents();
    Overview overview{.documents = documents.size(),
                      .sentences = documents.first_sentence(documents.size()),
                      .has_sources = stored_->corpus().has_sources(),
                      .has_confidence = stored_->index().has_confidences(),
                      .suggestions = suggested_words(stored_->index(), stored_->corpus().tokens()),
                      .language = stored_->index().preprocessor().language().code(),
                      .tags = tags_of_entries(stored_->index())};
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
                                            {"suggestions", found.suggestions},
                                            {"language", found.language},
                                            {"tags", found.tags},
                                            {"background", thesaurus.facts().background}}};
            return Answer{record, {record.column_names(), std::vector{record}}};
          }};
}

}  // namespace queries
}  // namespace pds
