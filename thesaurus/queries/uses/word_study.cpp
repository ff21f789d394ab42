#include "thesaurus/queries/uses/word_study.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/senses/examples.hpp"
#include "similarity/senses/halves.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/on_demand.hpp"
#include "thesaurus/queries/uses/group_words.hpp"

namespace pds {
namespace {

constexpr std::size_t kNamingWords = 5;
constexpr std::size_t kSenseExamples = 3;

struct LatestStudies {
  static constexpr std::size_t kMost = 32;

  std::mutex mutex;
  /// By pattern, tag, and state of the edits.
  std::map<std::tuple<std::string, std::string, std::uint64_t>, std::shared_ptr<const WordStudy>>
      studies;
  std::size_t occurrences = 0;
};

}  // namespace

std::shared_ptr<const WordStudy> WordStudy::of(const StoredThesaurus& thesaurus,
                                               std::string_view pattern, std::string_view pos) {
  auto study = quietly_of(thesaurus, pattern, pos);
  for (const std::string& warning : study->given_.warnings)
    thesaurus.runtime().observer->warning(warning);
  return study;
}

std::shared_ptr<const WordStudy> WordStudy::quietly_of(const StoredThesaurus& thesaurus,
                                                       std::string_view pattern,
                                                       std::string_view pos) {
  LatestStudies& latest = *thesaurus.kept<std::shared_ptr<LatestStudies>>(
      [] { return std::make_shared<LatestStudies>(); });
  const std::tuple key(std::string(pattern), std::string(pos),
                       state_of_edits(thesaurus.folder(), "senses"));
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
      sample_(sample_of(occurrences(), models_.slots.defaults().uses_for_senses)),
      given_(GivenSenses::read(subject_, sample_)) {
  for (const WordId word : words_of_tag(thesaurus_, subject_.tag())) {
    if (!subject_.is_stored() || thesaurus_.index().has(word)) alike_.push_back(word);
  }
  given_.add_missing(sample_, occurrences());
  const std::vector<Slot> slots = slots_of(thesaurus_, {subject_.id(), sample_});
  space_ = models_.slots.use_space({models_, subject_.id(), slots, neighbors_, alike_},
                                   thesaurus_.runtime());
  const DenseRows vectors = space_.vectors(slots, thesaurus_.runtime());
  centres_ = given_.names.empty() ? sense_centres(vectors, space_.least_difference)
                                  : centres_of_given(vectors);
  nearest_ = nearest_centres(vectors, centres_);
  described_ = describe_senses(sample_, occurrences(), slots, vectors);
}

DenseRows WordStudy::centres_of_given(const DenseRows& of_sample) const {
  const std::size_t most = models_.slots.defaults().uses_for_senses / 4;
  std::vector<Span> spans = sample_;
  for (const GivenSenses::Examples& some : given_.examples)
    std::ranges::set_difference(sample_of(some.uses, most), sample_, std::back_inserter(spans));
  DenseRows uses(spans.size(), of_sample.width());
  std::copy_n(of_sample[0], of_sample.size() * uses.width(), uses[0]);
  if (spans.size() > sample_.size()) {
    const DenseRows others = vectors_of(std::span(spans).subspan(sample_.size()));
    std::copy_n(others[0], others.size() * uses.width(), uses[sample_.size()]);
  }
  std::vector<std::optional<std::size_t>> owners(spans.size());
  std::ranges::transform(spans, owners.begin(),
                         [&](Span use) { return given_.examples_with(use); });
  return centres_from_examples(uses, owners, given_.examples.size());
}

std::vector<Span> WordStudy::sample_of_sense(std::size_t sense) const {
  std::vector<Span> uses;
  for (std::size_t place = 0; place < sample_.size(); ++place) {
    const Span use = sample_[place];
    if (given_.sense_of(use, nearest_[place]) == sense && !given_.chosen_sense(use))
      uses.push_back(use);
  }
  return uses;
}

std::array<std::vector<Span>, 2> WordStudy::halves_of_sense(std::size_t sense) const {
  const std::vector<Span> uses = sample_of_sense(sense);
  std::array<std::vector<Span>, 2> halves;
  if (uses.empty()) return halves;
  const std::vector<std::size_t> sides = halves_of(vectors_of(uses));
  for (std::size_t place = 0; place < uses.size(); ++place)
    halves[sides[place]].push_back(uses[place]);
  if (halves[0].size() < halves[1].size()) std::swap(halves[0], halves[1]);
  return halves;
}

std::vector<Sense> WordStudy::describe_senses(std::span<const Span> sample,
                                              std::span<const Span> occurrences,
                                              std::span<const Slot> slots,
                                              const DenseRows& vectors) const {
  const ThesaurusIndex& index = thesaurus_.index();
  const std::vector<std::size_t> senses = senses_of(sample, vectors);
  UseGroups groups(sense_count());
  std::vector<std::vector<std::pair<float, Span>>> typical(sense_count());
  for (std::size_t use = 0; use < slots.size(); ++use) {
    const std::size_t sense = senses[use];
    groups[sense].push_back(slots[use]);
    float merit = -1;
    for (std::size_t centre = 0; centre < centres_.size(); ++centre) {
      if (given_.sense_of_centre(centre) == sense)
        merit = std::max(merit, dot(vectors.row(use), centres_.row(centre)));
    }
    typical[sense].emplace_back(merit, sample[use]);
  }
  const auto keywords = keywords_of(models_, subject_.id(), groups, kNamingWords);
  const GroupScores neighbors = groups.size() > 1 ? score_for_groups(*this, groups)
                                                  : GroupScores{.scores = {std::vector<float>()}};
  std::vector<Sense> described;
  const std::vector<double> counts =
      given_.estimate_counts(occurrences, sample, senses, sense_count());
  double before = 0;
  for (std::size_t sense = 0; sense < groups.size(); ++sense) {
    if (groups[sense].empty()) continue;
    // Rounding the running sum makes the senses add up to the word.
    const auto from = std::llround(before);
    before += counts[sense];
    Sense& made = described.emplace_back(
        Sense{static_cast<int>(sense + 1), counts[sense] / static_cast<double>(occurrences.size()),
              static_cast<std::uint64_t>(std::llround(before) - from)});
    if (!given_.names.empty()) made.given_name = given_.names[sense];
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
      senses[use] = nearest_[sampled - sample_.begin()];
    senses[use] = given_.sense_of(occurrences[use], senses[use]);
  }
  return senses;
}

std::vector<std::size_t> WordStudy::senses_of(std::span<const Span> occurrences) const {
  if (sense_count() == 1) return std::vector<std::size_t>(occurrences.size());
  return senses_of(occurrences, vectors_of(occurrences));
}

DenseRows WordStudy::vectors_of(std::span<const Span> occurrences) const {
  return space_.vectors(slots_of(thesaurus_, {subject_.id(), occurrences}), thesaurus_.runtime());
}

WordSenses WordStudy::describe(std::size_t top, const std::vector<std::string>& where) const {
  const Subject some = subject_.within(where);
  WordSenses found{some.word(), described_, sample_.size()};
  if (!where.empty()) {
    std::vector<Span> sample =
        sample_of(some.occurrences(), models_.slots.defaults().uses_for_senses);
    given_.add_missing(sample, some.occurrences());
    const std::vector<Slot> slots = slots_of(thesaurus_, {subject_.id(), sample});
    found.senses = describe_senses(sample, some.occurrences(), slots,
                                   space_.vectors(slots, thesaurus_.runtime()));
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
