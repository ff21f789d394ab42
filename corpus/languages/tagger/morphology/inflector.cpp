#include "corpus/languages/tagger/morphology/inflector.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/languages/tagger/morphology/edit.hpp"

namespace pds {
namespace {

bool ends_before(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

/// An analogy counts three times as much for each further letter with which two words end alike.
double likeness_of_ends(std::string_view a, std::string_view b) {
  const auto differ = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  return std::pow(3, letter_count(a.substr(a.rend() - differ.first)));
}

template <class Map>
auto heaviest(const Map& weights) {
  return std::ranges::max_element(weights, {}, &Map::value_type::second);
}

}  // namespace

AnalogyInflector::AnalogyInflector(const Dictionary& dictionary) {
  for (const Dictionary::Entry& entry : dictionary.entries()) {
    if (entry.inflection.empty()) continue;
    entries_[static_cast<std::size_t>(word_class(entry.pos))][entry.inflection].push_back(&entry);
  }
  for (auto& of_class : entries_) {
    for (auto& [inflection, entries] : of_class)
      std::ranges::stable_sort(entries, ends_before, &Dictionary::Entry::lemma);
  }
}

std::optional<std::string> AnalogyInflector::inflect(std::string_view lemma,
                                                     const Entries& entries) {
  constexpr std::size_t kNeighbors = 8;
  const std::size_t place =
      std::ranges::lower_bound(entries, lemma, ends_before, &Dictionary::Entry::lemma) -
      entries.begin();
  std::map<std::string, double> votes;
  std::string form;
  for (std::size_t at = place - std::min(place, kNeighbors);
       at < std::min(place + kNeighbors, entries.size()); ++at) {
    const Dictionary::Entry& other = *entries[at];
    if (other.lemma == lemma) {
      votes[other.form] += likeness_of_ends(lemma, lemma) * kNeighbors * other.count;
      continue;
    }
    // A prefix stays a prefix, as the "ge" of "gemacht".
    const std::size_t stem = other.form.find(first_letters(other.lemma, 3));
    const std::string prefix = other.form.substr(0, stem == std::string::npos ? 0 : stem);
    if (ending_edit(other.lemma, other.form.substr(prefix.size())).apply(lemma, form))
      votes[prefix + form] += likeness_of_ends(lemma, other.lemma);
  }
  return votes.empty() ? std::nullopt : std::optional(heaviest(votes)->first);
}

std::vector<std::string> AnalogyInflector::forms_of(std::string_view lemma, Pos pos) const {
  constexpr std::size_t kOneFormIn = 50;
  const auto& of_class = entries_[static_cast<std::size_t>(word_class(pos))];
  std::size_t total = 0;
  for (const auto& [inflection, entries] : of_class) total += entries.size();
  const bool inflects = pos == Pos::kNoun || pos == Pos::kVerb || pos == Pos::kAdj;
  std::vector<std::string> forms = {std::string(lemma)};
  for (const auto& [inflection, entries] : of_class) {
    const bool is_common = inflects && entries.size() * kOneFormIn >= total;
    if (!is_common &&
        !std::ranges::binary_search(entries, lemma, ends_before, &Dictionary::Entry::lemma))
      continue;
    const std::optional<std::string> form = inflect(lemma, entries);
    if (form && std::ranges::count(forms, *form) == 0) forms.push_back(*form);
  }
  return forms;
}

AnalogyInflector::Shares AnalogyInflector::inflections_of(std::string_view form,
                                                          std::string_view lemma, Pos pos) const {
  constexpr double kGainOfTheSameEdit = 100;
  const Edit edit = shortest_edit(form, lemma);
  Shares shares;
  double sum = 0;
  std::string edited;
  for (const auto& [inflection, entries] : entries_[static_cast<std::size_t>(word_class(pos))]) {
    for (const Dictionary::Entry* other : entries) {
      const bool is_same = other->form == form && other->lemma == lemma;
      const bool is_alike = is_same || (edit.apply(other->form, edited) && edited == other->lemma);
      if (!is_alike && (form == lemma || last_letters(other->form, 1) != last_letters(form, 1)))
        continue;
      const double weight = likeness_of_ends(form, other->form) *
                            (is_alike ? kGainOfTheSameEdit : 1) * (is_same ? other->count : 1);
      shares[inflection] += weight;
      sum += weight;
    }
  }
  for (auto& [inflection, share] : shares) share /= sum;
  return shares;
}

std::optional<std::string> AnalogyInflector::inflect_like(
    std::string_view lemma, Pos pos, std::string_view model_lemma, std::string_view model_form,
    std::span<const std::string> attested) const {
  /// An attested form is taken if it has this much of its inflections in common with the model.
  constexpr double kLeastOverlap = 0.25;
  /// The model may be of any inflection that has this share.
  constexpr double kLeastShare = 0.05;
  constexpr double kLikenessOfThreeLetters = 27;
  // The "ge" of "gesagt" marks its inflection in any verb that has it.
  const std::size_t stem = model_form.find(first_letters(model_lemma, 3));
  if (stem != 0 && stem != std::string_view::npos &&
      !lemma.starts_with(model_form.substr(0, stem))) {
    for (const std::string& form : attested) {
      if (form.starts_with(model_form.substr(0, stem))) return form;
    }
  }
  const Shares wanted = inflections_of(model_form, model_lemma, pos);
  if (wanted.empty()) return std::nullopt;
  const auto& of_class = entries_[static_cast<std::size_t>(word_class(pos))];
  std::optional<std::string> made = inflect(lemma, of_class.at(heaviest(wanted)->first));
  if (made && std::ranges::count(attested, *made) > 0) return made;
  // A form that the rules make for another inflection is not the one that they missed.
  std::vector<std::string> irregular(attested.begin(), attested.end());
  for (const auto& [inflection, entries] : of_class) {
    if (wanted.contains(inflection) && wanted.at(inflection) >= kLeastShare) continue;
    if (const auto form = made ? inflect(lemma, entries) : std::nullopt)
      std::erase(irregular, *form);
  }
  if (pos == Pos::kVerb && !irregular.empty()) {
    const auto likeness = [&](std::string_view form) { return likeness_of_ends(form, model_form); };
    const std::string& most_alike = *std::ranges::max_element(irregular, {}, likeness);
    if (likeness(most_alike) >= kLikenessOfThreeLetters) return most_alike;
    // "schritt", and not "schreitete", for "ging".
    if (irregular[0] == attested[0] && likeness(made.value_or("")) == 1) return irregular[0];
  }
  std::map<std::string_view, double> overlaps;
  for (const std::string& form : irregular) {
    for (const auto& [inflection, share] : inflections_of(form, lemma, pos)) {
      if (wanted.contains(inflection)) overlaps[form] += std::min(share, wanted.at(inflection));
    }
  }
  if (overlaps.empty() || heaviest(overlaps)->second < kLeastOverlap) return made;
  return std::string(heaviest(overlaps)->first);
}

std::string inflection_in(std::string_view features, Pos pos) {
  std::string inflection;
  for (const std::string_view feature : split(features, '|')) {
    const std::string_view name = feature.substr(0, feature.find('='));
    const bool inflects =
        is_any_of(name, {"Case", "Definite", "Degree", "Evident", "InfForm", "Mood", "Number",
                         "Number[psor]", "PartForm", "Person", "Person[psor]", "Polarity", "Tense",
                         "Variant", "VerbForm"}) ||
        feature == "Voice=Pass" || (name == "Gender" && !is_nominal(pos));
    if (inflects) inflection.append(inflection.empty() ? "" : "|").append(feature);
  }
  return inflection;
}

}  // namespace pds
