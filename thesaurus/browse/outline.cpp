#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/text.hpp"
#include "thesaurus/browse/browsable.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

bool is_number_or_date(std::string_view value) {
  return parse_number<double>(value.size() >= 7 && value[4] == '-' ? value.substr(0, 4) : value)
      .has_value();
}

FieldOutline outline_field(const Documents& documents, std::size_t field) {
  std::unordered_map<std::string, std::uint64_t> counts;
  std::uint64_t total = 0;
  documents.for_each_value(field, [&](std::size_t, std::string_view value) {
    ++counts[std::string(value)];
    ++total;
  });
  std::vector<std::pair<std::string, std::uint64_t>> values(counts.begin(), counts.end());
  std::ranges::sort(values, is_listed_before,
                    [](const auto& value) { return std::string_view(value.first); });

  FieldOutline outline{documents.field_names()[field], values.size()};
  std::uint64_t before = 0;
  std::size_t numbers = 0;
  for (const auto& [value, count] : values) {
    if (2 * before <= total) outline.median = value;
    before += count;
    numbers += is_number_or_date(value) ? 1 : 0;
  }
  outline.is_ordered = 2 * numbers > values.size();
  const std::size_t kept = std::min(values.size(), FieldOutline::kMostValues);
  for (std::size_t i = 0; i < kept; ++i)
    outline.values.push_back(values[i == 0 ? 0 : i * (values.size() - 1) / (kept - 1)]);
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

void BrowsableThesaurus::check_parts() const {
  stored_->check_parts();
}

const Outline& BrowsableThesaurus::outline() const {
  return outline_.get([&] {
    const Documents& documents = stored_->corpus().documents();
    Outline outline{.documents = documents.size(),
                    .sentences = documents.first_sentence(documents.size()),
                    .has_sources = stored_->corpus().has_sources(),
                    .has_confidence = stored_->index().has_confidences(),
                    .suggestions = suggested_words(stored_->index())};
    for (std::size_t field = 0; field < documents.field_names().size(); ++field)
      outline.fields.push_back(outline_field(documents, field));
    return outline;
  });
}

}  // namespace pds
