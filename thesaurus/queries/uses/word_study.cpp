#include "thesaurus/queries/uses/word_study.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/unit_length.hpp"
#include "thesaurus/queries/on_demand.hpp"
#include "thesaurus/queries/uses/group_words.hpp"

namespace pds {
namespace {

constexpr std::size_t kNamingWords = 5;
constexpr std::size_t kSenseExamples = 3;

struct LatestStudies {
  static constexpr std::size_t kMost = 32;

  std::mutex mutex;
  /// By pattern and tag.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const WordStudy>> studies;
  std::size_t occurrences = 0;
};

}  // namespace

std::shared_ptr<const WordStudy> WordStudy::of(const StoredThesaurus& thesaurus,
                                               std::string_view pattern, std::string_view pos) {
  LatestStudies& latest = *thesaurus.kept<std::shared_ptr<LatestStudies>>(
      [] { return std::make_shared<LatestStudies>(); });
  const std::pair<std::string, std::string> key(pattern, pos);
  std::unique_lock lock(latest.mutex);
  if (const auto found = latest.studies.find(key); found != latest.studies.end())
    return found->second;
  lock.unlock();
  auto made = std::make_shared<WordStudy>(Subject::readings(thesaurus, pattern, pos).front());
  lock.lock();
  if (latest.studies.size() == LatestStudies::kMost || latest.occurrences > Subject::kMostUses) {
    latest.studies.clear();
    latest.occurrences = 0;
  }
  latest.occurrences += made->occurrences().size();
  return latest.studies[key] = std::move(made);
}

WordStudy::WordStudy(Subject subject)
    : thesaurus_(subject.thesaurus()),
      subject_(std::move(subject)),
      models_{model_for_new_text(thesaurus_, "telling a word's uses apart"), thesaurus_.topics(),
              thesaurus_.index().vocabulary()},
      neighbors_(own_neighbors_of(subject_)),
      sample_(sample_of(occurrences(), models_.slots.defaults().uses_for_senses)) {
  for (const WordId word : words_of_tag(thesaurus_, subject_.tag())) {
    if (!subject_.is_stored() || thesaurus_.index().has(word)) alike_.push_back(word);
  }
  const std::vector<Slot> slots = slots_of(thesaurus_, models_, {subject_.id(), sample_});
  space_ = models_.slots.use_space({models_, subject_.id(), slots, neighbors_, alike_},
                                   thesaurus_.runtime());
  const DenseRows vectors = space_.vectors(slots, UsesFor::kSenses, thesaurus_.runtime());
  centres_ = sense_centres(vectors, space_.sense_rule);
  senses_ = nearest_centres(vectors, centres_);
  described_ = describe_senses(sample_, occurrences().size(), slots, vectors);
}

std::vector<Sense> WordStudy::describe_senses(std::span<const Span> sample, std::size_t occurrences,
                                              std::span<const Slot> slots,
                                              const DenseRows& vectors) const {
  const ThesaurusIndex& index = thesaurus_.index();
  const std::vector<std::size_t> senses = senses_of(sample, vectors);
  UseGroups groups(sense_count());
  std::vector<std::vector<std::pair<float, Span>>> typical(sense_count());
  for (std::size_t use = 0; use < slots.size(); ++use) {
    const std::size_t sense = senses[use];
    groups[sense].push_back(slots[use]);
    typical[sense].emplace_back(dot(vectors.row(use), centres_.row(sense)), sample[use]);
  }
  const auto keywords = keywords_of(models_, subject_.id(), groups, kNamingWords);
  const GroupScores neighbors = groups.size() > 1 ? score_for_groups(*this, groups)
                                                  : GroupScores{.scores = {std::vector<float>()}};
  std::vector<Sense> described;
  std::uint64_t before = 0;
  for (std::size_t sense = 0; sense < groups.size(); ++sense) {
    if (groups[sense].empty()) continue;
    // Rounding the running sum makes the senses add up to the word.
    const std::uint64_t from = before * occurrences / slots.size();
    before += groups[sense].size();
    Sense& made = described.emplace_back(
        Sense{static_cast<int>(sense + 1),
              static_cast<double>(groups[sense].size()) / static_cast<double>(slots.size()),
              before * occurrences / slots.size() - from});
    made.examples = best_lines(thesaurus_, typical[sense], kSenseExamples);
    for (const std::size_t place : places_of_highest(neighbors.scores[sense])) {
      made.neighbors.push_back(
          {index.word(neighbors.candidates[place]), neighbors.scores[sense][place]});
    }
    std::vector<Word> naming;
    for (const WordId keyword : keywords[sense]) naming.push_back(index.word(keyword));
    if (naming.empty() && !made.neighbors.empty()) naming = {made.neighbors[0].word};
    for (const Word& word : naming) {
      made.words.push_back(word.lemma);
      made.display_words.push_back(word.display);
    }
  }
  return described;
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
  return senses_of(occurrences,
                   space_.vectors(slots_of(thesaurus_, models_, {subject_.id(), occurrences}),
                                  UsesFor::kSenses, thesaurus_.runtime()));
}

WordSenses WordStudy::describe(std::size_t top, const std::vector<std::string>& where) const {
  const Subject some = subject_.within(where);
  WordSenses found{some.word(), described_, sample_.size()};
  if (!where.empty()) {
    const std::vector<Span> sample =
        sample_of(some.occurrences(), models_.slots.defaults().uses_for_senses);
    const std::vector<Slot> slots = slots_of(thesaurus_, models_, {subject_.id(), sample});
    found.senses = describe_senses(sample, some.occurrences().size(), slots,
                                   space_.vectors(slots, UsesFor::kSenses, thesaurus_.runtime()));
    found.sampled = sample.size();
  }
  for (Sense& sense : found.senses) {
    if (sense_count() == 1) sense.neighbors = neighbors_of(some, top).entries;
    sense.neighbors.resize(std::min(top, sense.neighbors.size()));
  }
  return found;
}

WordSenses Thesaurus::senses(const SensesOptions& options) const {
  return WordStudy::of(*stored_, options.word, options.pos)->describe(options.top, options.where);
}

}  // namespace pds
