#include "corpus/languages/tagger/morphology/morphology.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>

#include "base/fingerprint.hpp"
#include "corpus/languages/tagger/letters.hpp"

namespace pds {
namespace {

/// The longest ending, in letters.
constexpr std::size_t kLongestEnding = 14;
/// A change inside the stem is a rule if so many forms of a class have it.
constexpr int kLeastInnerChanges = 5;
/// An edit is common if so many forms follow it.
constexpr std::uint32_t kCommonEdit = 8;
/// A class lacks some edits, or many, if one form in so many needs a new one with the same ending.
constexpr std::size_t kFormsForSomeEdits = 300;
constexpr std::size_t kFormsForManyEdits = 40;

using Entries = std::vector<const Dictionary::Entry*>;

std::map<Edit, std::uint32_t> count_edits(const Entries& entries) {
  std::vector<Edit> edits;
  std::map<std::pair<std::string, std::string>, int> inner_changes;
  for (const Dictionary::Entry* entry : entries) {
    const Edit& edit = edits.emplace_back(shortest_edit(entry->form, entry->lemma));
    if (!edit.inner.empty()) ++inner_changes[{edit.inner, edit.new_inner}];
  }
  std::map<Edit, std::uint32_t> counts;
  for (std::size_t at = 0; at < edits.size(); ++at) {
    Edit& edit = edits[at];
    if (!edit.inner.empty() && inner_changes[{edit.inner, edit.new_inner}] < kLeastInnerChanges)
      edit = ending_edit(entries[at]->form, entries[at]->lemma);
    ++counts[edit];
  }
  return counts;
}

/// The new endings that many of the edits seen only once have, if those edits are more than one for
/// so many forms. By Good and Turing, they stand for the edits not seen.
std::vector<std::string> endings_of_unseen_edits(const std::map<Edit, std::uint32_t>& edits,
                                                 std::size_t forms, std::size_t one_form_in) {
  constexpr std::size_t kMostEndings = 4;
  std::map<std::string, std::size_t> counts;
  for (const auto& [edit, count] : edits) counts[edit.new_ending] += count == 1 ? 1 : 0;
  std::vector<std::string> endings;
  for (const auto& [ending, count] : counts) {
    if (count >= 3 && count * one_form_in >= forms) endings.push_back(ending);
  }
  std::ranges::stable_sort(endings, std::greater(), [&](const auto& one) { return counts[one]; });
  endings.resize(std::min(endings.size(), kMostEndings));
  return endings;
}

}  // namespace

Morphology::Morphology(Dictionary dictionary, ChoiceWeights weights)
    : dictionary_(std::move(dictionary)), weights_(std::move(weights)) {
  std::array<Entries, kUniversalTags> classes;
  for (const Dictionary::Entry& entry : dictionary_.entries()) {
    if (!repeats_lemma(dictionary_.find(entry.form), entry))
      classes[static_cast<std::size_t>(word_class(entry.pos))].push_back(&entry);
  }
  for (std::size_t kind = 0; kind < classes.size(); ++kind) {
    std::map<Edit, std::uint32_t> edits = count_edits(classes[kind]);
    edits.try_emplace({}, 0);  // Any word may be its own lemma.
    for (const auto& [edit, count] : edits)
      rules_[kind].by_ending[fingerprint(edit.ending)].push_back({edit, count});
    const std::size_t forms = classes[kind].size();
    rules_[kind].usual_endings = endings_of_unseen_edits(edits, forms, kFormsForSomeEdits);
    rules_[kind].lacks_many_edits =
        !endings_of_unseen_edits(edits, forms, kFormsForManyEdits).empty();
  }
}

void Morphology::for_each_candidate(std::string_view form, Pos kind, bool with_new_edits,
                                    const Visit& visit) const {
  const ClassRules& rules = rules_[static_cast<std::size_t>(kind)];
  const std::span<const Dictionary::Entry> own_entries = dictionary_.find(form);
  std::string lemma;
  const auto is_own = [&] {
    return std::ranges::any_of(own_entries, [&](const Dictionary::Entry& entry) {
      return entry.lemma == lemma && word_class(entry.pos) == kind;
    });
  };
  const std::size_t letters = letter_count(form);
  for (std::size_t cut = 0; cut < letters && cut <= kLongestEnding; ++cut) {
    const std::string_view ending = last_letters(form, cut);
    const auto found = rules.by_ending.find(fingerprint(ending));
    unsigned tried = 0;  // A bit for each of the usual endings.
    for (const Rule& rule :
         found == rules.by_ending.end() ? std::span<const Rule>() : std::span(found->second)) {
      for (const bool at_first : {false, true}) {
        if (!rule.edit.apply(form, lemma, at_first)) break;
        const bool own = is_own();
        const std::uint32_t others = rule.count - (own && rule.count > 0 ? 1 : 0);
        if (others == 0 && lemma != form) continue;
        visit({lemma, ending, rule.edit.new_ending, &rule.edit, others, own});
        if (!with_new_edits || !rule.edit.inner.empty()) continue;
        tried |= 1U << (std::ranges::find(rules.usual_endings, rule.edit.new_ending) -
                        rules.usual_endings.begin());
      }
    }
    if (!with_new_edits || cut == 0 || letters - cut < 2) continue;
    for (std::size_t at = 0; at < rules.usual_endings.size(); ++at) {
      const std::string& new_ending = rules.usual_endings[at];
      if ((tried >> at & 1) != 0 || shared_start(ending, new_ending) > 0) continue;
      lemma.assign(form, 0, form.size() - ending.size()).append(new_ending);
      visit({lemma, ending, new_ending, nullptr, 0, is_own()});
    }
  }
}

int Morphology::other_forms(const Candidate& candidate, Pos kind) const {
  const Dictionary::FormCounts* counts = dictionary_.form_counts(candidate.lemma);
  if (counts == nullptr) return 0;
  return (*counts)[static_cast<std::size_t>(kind)] - (candidate.is_own ? 1 : 0);
}

Morphology::Features Morphology::features_of(std::string_view form, Pos kind,
                                             const Candidate& candidate) const {
  const auto last = [](std::string_view word, std::size_t letters) {
    return fingerprint(last_letters(word, letters));
  };
  const std::string_view lemma = candidate.lemma;
  const std::string_view stem = form.substr(0, form.size() - candidate.ending.size());
  const Feature added = make_feature(30, kind, fingerprint(candidate.new_ending));
  const Feature edit = make_feature(31, added, fingerprint(candidate.ending));
  const bool changes_stem = candidate.edit != nullptr && !candidate.edit->inner.empty();
  const std::uint64_t inner =
      changes_stem ? fingerprint(candidate.edit->inner, fingerprint(candidate.edit->new_inner)) : 0;
  const auto commonness = std::bit_width(candidate.count);
  const bool is_form = lemma == form;
  const int known = std::min(other_forms(candidate, kind), 2);
  unsigned other_classes = 0;  // In which the lemma is known.
  Pos lent_by = Pos::kNone;    // A class in which the form has this lemma.
  if (const Dictionary::FormCounts* counts = dictionary_.form_counts(lemma)) {
    for (const Pos other : kInflectedClasses) {
      const bool has = other != kind && (*counts)[static_cast<std::size_t>(other)] > 0;
      other_classes = 2 * other_classes + (has ? 1 : 0);
    }
    for (const Dictionary::Entry& entry : dictionary_.find(form)) {
      if (entry.lemma == lemma && word_class(entry.pos) != kind) lent_by = entry.pos;
    }
  }
  const std::size_t length = std::min<std::size_t>(letter_count(lemma), 8);
  return {make_feature(32, edit, inner),
          make_feature(33, edit, last(stem, 1), changes_stem),
          make_feature(34, edit, last(stem, 2), changes_stem),
          make_feature(35, edit, last(stem, 3), changes_stem),
          make_feature(36, edit, last(stem, 4), changes_stem),
          make_feature(37, kind, last(lemma, 1)),
          make_feature(38, kind, last(lemma, 2)),
          make_feature(39, kind, last(lemma, 3)),
          make_feature(40, kind, last(lemma, 4)),
          make_feature(41, kind, last(lemma, 6), changes_stem),
          make_feature(42, kind, known, is_form, candidate.count == 0),
          make_feature(43, known > 0),
          make_feature(44, kind, other_classes, lent_by, is_form),
          make_feature(45, kind, commonness, changes_stem),
          make_feature(46, added, last(stem, 1), fingerprint(first_letters(candidate.ending, 1))),
          make_feature(47, added, fingerprint(first_letters(candidate.ending, 3))),
          make_feature(48, kind, length, known > 0, is_form),
          make_feature(49, kind, inner, fingerprint(first_letters(lemma, 2)) * changes_stem)};
}

void Morphology::learn(std::uint64_t seed) {
  constexpr std::uint32_t kMostUses = 10;
  constexpr std::size_t kMostExamples = 40'000;
  Entries rare;
  for (const Dictionary::Entry& entry : dictionary_.entries()) {
    if (entry.count <= kMostUses && !repeats_lemma(dictionary_.find(entry.form), entry))
      rare.push_back(&entry);
  }
  ChoiceExamples examples;
  const std::size_t taken = std::min(rare.size(), kMostExamples);
  for (std::size_t number = 0; number < taken; ++number) {
    const Dictionary::Entry& entry = *rare[number * rare.size() / taken];
    const Pos kind = word_class(entry.pos);
    std::vector<Features> alternatives;
    std::optional<std::size_t> right;
    for_each_candidate(entry.form, kind, true, [&](const Candidate& candidate) {
      const bool is_right = candidate.lemma == entry.lemma;
      if (is_right ? right.has_value() : candidate.is_own) return;
      if (is_right) right = alternatives.size();
      alternatives.push_back(features_of(entry.form, kind, candidate));
    });
    if (!right || alternatives.size() == 1) continue;
    for (const Features& features : alternatives) examples.add_alternative(features);
    examples.end_choice(*right);
  }
  weights_ = examples.fit(seed);
}

std::vector<Morphology::Guess> Morphology::lemmas(std::string_view form, Pos pos) const {
  constexpr float kLeastProbability = 0.0005F;
  constexpr std::size_t kMostGuesses = 8;
  if (pos == Pos::kNone || form.empty()) return {{std::string(form), 1}};
  if (const std::string* known = dictionary_.lemma_of(form, pos)) return {{*known, 1}};
  const Pos kind = word_class(pos);
  std::string spellings;  // One after another.
  std::vector<std::size_t> starts = {0};
  std::vector<float> scores;
  std::vector<bool> irregular;
  for_each_candidate(form, kind, true, [&](const Candidate& candidate) {
    starts.push_back(spellings.append(candidate.lemma).size());
    scores.push_back(weights_.score(features_of(form, kind, candidate)));
    irregular.push_back(candidate.edit == nullptr &&
                        !rules_[static_cast<std::size_t>(kind)].lacks_many_edits);
  });
  if (scores.empty()) return {{std::string(form), 1}};
  softmax(scores);
  std::vector<Guess> guesses;
  for (auto best = std::ranges::max_element(scores);
       guesses.empty() || (*best >= kLeastProbability && guesses.size() < kMostGuesses);
       best = std::ranges::max_element(scores)) {
    const std::size_t at = best - scores.begin();
    Guess guess{spellings.substr(starts[at], starts[at + 1] - starts[at]), std::exchange(*best, 0),
                irregular[at]};
    if (std::ranges::count(guesses, guess.lemma, &Guess::lemma) == 0)
      guesses.push_back(std::move(guess));
  }
  return guesses;
}

Morphology::Fits Morphology::fits(std::string_view form) const {
  Fits fits{};
  for (std::size_t at = 0; at < fits.size(); ++at) {
    for_each_candidate(form, kInflectedClasses[at], false, [&](const Candidate& candidate) {
      if (other_forms(candidate, kInflectedClasses[at]) <= 0) return;
      const std::uint8_t fit = candidate.lemma == form ? 3 : candidate.count >= kCommonEdit ? 2 : 1;
      fits[at] = std::max(fits[at], fit);
    });
  }
  return fits;
}

void Morphology::write(ContainerWriter& writer) const {
  dictionary_.write(writer);
  weights_.write(writer, "tagger.lemma_weights");
}

Morphology Morphology::read(const Container& container) {
  return Morphology(Dictionary::read(container),
                    ChoiceWeights::read(container, "tagger.lemma_weights"));
}

}  // namespace pds
