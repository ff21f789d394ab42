#include "thesaurus/queries/uses/word_study.hpp"

#include <algorithm>
#include <utility>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/unit_length.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/uses/group_words.hpp"

namespace pds {
namespace {

constexpr std::size_t kNamingWords = 5;
constexpr std::size_t kSenseExamples = 3;

}  // namespace

std::shared_ptr<const WordStudy> WordStudy::of(const StoredThesaurus& thesaurus,
                                               std::string_view pattern, std::string_view pos) {
  const WordId word = require_readings(thesaurus.index(), pattern, pos).front();
  return of(thesaurus, word);
}

std::shared_ptr<const WordStudy> WordStudy::of(const StoredThesaurus& thesaurus, WordId word) {
  return thesaurus.study_of(word, [&] {
    std::vector<Span> occurrences;
    thesaurus.find({&word, 1}, [&](WordId, Span span) {
      occurrences.push_back(span);
      return true;
    });
    thesaurus.index().file().require(!occurrences.empty(), "a word is not in the corpus");
    return std::make_shared<WordStudy>(thesaurus, Group(word, occurrences));
  });
}

WordStudy::WordStudy(const StoredThesaurus& thesaurus, const Group& group)
    : thesaurus_(thesaurus),
      word_(group.word),
      models_{model_for_new_text(thesaurus, "telling a word's uses apart"), thesaurus.topics(),
              thesaurus.index().vocabulary()},
      occurrences_(group.size()) {
  const ThesaurusIndex& index = thesaurus.index();
  for (std::size_t i = 0; i < group.size(); ++i) occurrences_[i] = group[i];
  sample_ = sample_of(occurrences_, models_.slots.defaults().uses_for_senses);
  const std::vector<Slot> slots = slots_of(thesaurus, models_, {word_, sample_});
  space_ = models_.slots.use_space({models_, word_, slots, index.own_neighbors(word_),
                                    entries_of(index, index.vocabulary().pos(word_))},
                                   thesaurus.runtime());
  const DenseRows vectors = space_.vectors(slots, UsesFor::kSenses, thesaurus.runtime());
  centres_ = sense_centres(vectors, space_.sense_rule);
  senses_ = nearest_centres(vectors, centres_);
  describe_senses(slots, vectors);
}

void WordStudy::describe_senses(std::span<const Slot> slots, const DenseRows& vectors) {
  const ThesaurusIndex& index = thesaurus_.index();
  UseGroups groups(sense_count());
  std::vector<std::vector<std::pair<float, Span>>> typical(sense_count());
  for (std::size_t use = 0; use < slots.size(); ++use) {
    const std::size_t sense = senses_[use];
    groups[sense].push_back(slots[use]);
    typical[sense].emplace_back(dot(vectors.row(use), centres_.row(sense)), sample_[use]);
  }
  const auto keywords = keywords_of(models_, word_, groups, kNamingWords);
  const GroupScores neighbors = groups.size() > 1
                                    ? score_for_groups(thesaurus_, models_, word_, groups)
                                    : GroupScores{.scores = {std::vector<float>()}};
  std::uint64_t before = 0;
  for (std::size_t sense = 0; sense < groups.size(); ++sense) {
    // Rounding the running sum makes the senses add up to the word.
    const std::uint64_t from = before * occurrences_.size() / slots.size();
    before += groups[sense].size();
    Sense& made = described_.emplace_back(
        Sense{static_cast<int>(sense + 1),
              static_cast<double>(groups[sense].size()) / static_cast<double>(slots.size()),
              before * occurrences_.size() / slots.size() - from});
    for (const WordId keyword : keywords[sense]) {
      made.words.push_back(index.word(keyword).lemma);
      made.display_words.push_back(index.word(keyword).display);
    }
    made.examples = best_lines(thesaurus_, typical[sense], kSenseExamples);
    for (const std::size_t place : places_of_highest(neighbors.scores[sense])) {
      made.neighbors.push_back(
          {index.word(neighbors.candidates[place]), neighbors.scores[sense][place]});
    }
    if (made.words.empty() && !made.neighbors.empty()) made.words = {made.neighbors[0].word.lemma};
  }
}

std::vector<std::size_t> WordStudy::senses_of(std::span<const Span> occurrences,
                                              const DenseRows& vectors) const {
  std::vector<std::size_t> senses = nearest_centres(vectors, centres_);
  for (std::size_t use = 0; use < occurrences.size(); ++use) {
    // A model may round a little differently when it reads a use in other company.
    const auto sampled = std::ranges::lower_bound(sample_, occurrences[use]);
    if (sampled != sample_.end() && *sampled == occurrences[use])
      senses[use] = senses_[sampled - sample_.begin()];
  }
  return senses;
}

std::vector<std::size_t> WordStudy::senses_of(std::span<const Span> occurrences) const {
  if (sense_count() == 1) return std::vector<std::size_t>(occurrences.size());
  return senses_of(occurrences, space_.vectors(slots_of(thesaurus_, models_, {word_, occurrences}),
                                               UsesFor::kSenses, thesaurus_.runtime()));
}

WordSenses WordStudy::describe(std::size_t top) const {
  const ThesaurusIndex& index = thesaurus_.index();
  WordSenses found{index.word(word_), described_, sample_.size()};
  for (Sense& sense : found.senses) {
    sense.neighbors.resize(
        std::min(top, sense_count() > 1 ? sense.neighbors.size() : index.related(word_).size()));
    for (std::size_t place = 0; sense_count() == 1 && place < sense.neighbors.size(); ++place)
      sense.neighbors[place] = index.neighbor(word_, place);
  }
  return found;
}

WordSenses Thesaurus::senses(const SensesOptions& options) const {
  return WordStudy::of(*stored_, options.word, options.pos)->describe(options.top);
}

}  // namespace pds
