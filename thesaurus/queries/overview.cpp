#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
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

/// How often a word comes again soon after a use, and how often it would by chance. A word that
/// names a subject does so far more often and a function word does not, in any language.
struct Recurrence {
  std::uint64_t soon_until = 0;
  double found = 0;
  double expected = 0;

  /// Uses come in their order. `rate` is the word's share of all tokens.
  void add(std::uint64_t at, double rate) {
    constexpr int kSoon = 100;
    if (at < std::exchange(soon_until, at + kSoon)) ++found;
    expected -= std::expm1(-kSoon * rate);
  }
  /// The ratio, drawn toward 1 where there is little to go by.
  double excess() const { return (found + 3) / (expected + 3); }
};

/// By id, from stretches of the text. Only the `terms` given have any.
std::vector<Recurrence> recurrences_of(const ThesaurusIndex& index, const TokenPages& tokens,
                                       std::span<const WordId> terms) {
  constexpr std::uint64_t kStretches = 64;
  constexpr std::uint64_t kStretchTokens = 16384;
  constexpr std::size_t kUsesOfTerm = 2000;
  std::vector<Recurrence> all(index.vocabulary().size());
  const auto add = [&](WordId word, std::uint64_t at) {
    all[word].add(at, static_cast<double>(index.vocabulary().count(word)) /
                          static_cast<double>(tokens.size()));
  };
  const std::uint64_t stride = std::max(kStretchTokens, tokens.size() / kStretches);
  for (std::uint64_t start = 0; start < tokens.size(); start += stride) {
    for (std::uint64_t at = start; at < std::min(start + kStretchTokens, tokens.size()); ++at)
      add(tokens[static_cast<Position>(at)], at);
  }
  for (const WordId term : terms) {
    const std::span<const Span> uses = index.terms().occurrences(term);
    for (const Span use : uses.first(std::min(kUsesOfTerm, uses.size()))) add(term, use.start);
  }
  return all;
}

/// As "San" is.
bool is_mostly_part_of_names(const ThesaurusIndex& index, WordId word) {
  const std::vector<std::uint32_t>& alone = index.terms().table().alone;
  return index.vocabulary().pos(word) == Pos::kPropn && word < alone.size() &&
         2 * std::uint64_t{alone[word]} < index.vocabulary().count(word);
}

/// The commonest entries of each tag of content words, and the commonest terms.
std::map<std::pair<bool, Pos>, std::vector<WordId>> common_entries(const ThesaurusIndex& index) {
  constexpr std::size_t kJudged = 300;
  std::map<std::pair<bool, Pos>, std::vector<WordId>> groups;
  for (const WordId word : index.headwords_by_count()) {
    const Pos pos = index.vocabulary().pos(word);
    if (!is_nominal(pos) && pos != Pos::kVerb && pos != Pos::kAdj && pos != Pos::kNone) continue;
    if (is_mostly_part_of_names(index, word)) continue;
    const bool is_term = index.terms().is_term(word);
    auto& group = groups[{is_term, is_term ? Pos::kNone : pos}];
    if (group.size() < kJudged && !index.related(word).empty()) group.push_back(word);
  }
  return groups;
}

std::vector<Word> suggested_words(const ThesaurusIndex& index, const TokenPages& tokens) {
  constexpr std::size_t kSuggested = 8;
  constexpr std::size_t kTopical = 20;
  auto groups = common_entries(index);
  const std::vector<Recurrence> recurrences =
      recurrences_of(index, tokens, groups[{true, Pos::kNone}]);
  const auto recurrence = [&](WordId word) { return recurrences[word].excess(); };
  std::vector<Word> words;
  for (auto& [kind, group] : groups) {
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
