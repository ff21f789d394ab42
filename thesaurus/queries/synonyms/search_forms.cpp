#include "thesaurus/queries/synonyms/search_forms.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/cues/search_cues.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"

namespace pds {
namespace {

/// A form stands for a word that has at least this share of its occurrences.
constexpr double kLeastShareOfForm = 0.25;

bool is_closed_class(Pos pos) {
  using enum Pos;
  return std::ranges::count(std::array{kAdp, kAux, kCconj, kDet, kPart, kPron, kSconj}, pos) > 0;
}

std::string shape_of(std::string_view text) {
  Skeleton skeleton;
  skeleton.assign(text);
  return std::move(skeleton.text);
}

bool is_share(std::uint64_t part, std::uint64_t whole) {
  return part > 0 && static_cast<double>(part) >= kLeastShareOfForm * static_cast<double>(whole);
}

}  // namespace

const SearchForms& SearchForms::of(const StoredThesaurus& thesaurus) {
  return thesaurus.kept<SearchForms>([&] { return SearchForms(thesaurus); });
}

SearchForms::SearchForms(const StoredThesaurus& thesaurus)
    : language_(&thesaurus.index().preprocessor().language()) {
  add_words(thesaurus.corpus().tokens().lexicon());
  add_phrases(thesaurus);
}

SearchForms::Inflections& SearchForms::inflections(std::string_view lemma, Pos pos) {
  std::vector<Inflections>& all = inflections_[phrase_key(lemma)];
  const auto found = std::ranges::find(all, pos, &Inflections::pos);
  return found != all.end() ? *found : all.emplace_back(Inflections{pos});
}

void SearchForms::add_words(const Lexicon& lexicon) {
  for (const Lexicon::Token& token : lexicon.tokens()) {
    const Pos pos = lexicon.lemmas()[token.lemma].pos;
    const std::string_view lemma = lexicon.lemma_text(token.lemma);
    const std::string form = plain_spelling(lexicon.text(token.folded));
    Readings& readings = readings_[form];
    readings.all += token.count;
    if (is_closed_class(pos) || is_listed_function_word(language_->code(), lemma))
      readings.as_function_word += token.count;
    if (pos == Pos::kNum || is_listed_number_or_date(language_->code(), lemma))
      readings.as_number += token.count;
    inflections(lemma, pos).counts[form] += token.count;
  }
}

void SearchForms::add_phrases(const StoredThesaurus& thesaurus) {
  constexpr std::size_t kMostRead = 300;
  const ThesaurusIndex& index = thesaurus.index();
  const PhraseReader reader(thesaurus.corpus());
  for (WordId term = index.terms().first(); term < index.vocabulary().size(); ++term) {
    auto& counts = inflections(index.vocabulary().lemma(term), index.vocabulary().pos(term)).counts;
    const std::span<const Span> all = index.terms().occurrences(term);
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kMostRead)
      ++counts[to_lower(reader.written(all[i]))];
  }
  std::vector<Span> rare;
  std::vector<std::string_view> names;
  const StatedPairs& stated = stated_pairs(thesaurus);
  for (const StatedPair& pair : stated.pairs) {
    for (const StatedName& name : {pair.first, pair.second}) {
      if (name.entry != kUnknownWord || name.span.length == 1) continue;
      rare.push_back(name.span);
      names.push_back(stated.text(name));
    }
  }
  reader.find(rare, [&](std::size_t name, Span found) {
    ++inflections(names[name], Pos::kNoun).counts[to_lower(reader.written(found))];
  });
}

SearchForms::Readings SearchForms::readings_of(std::string_view token) const {
  const auto found = readings_.find(token);
  return found == readings_.end() ? Readings() : found->second;
}

std::string SearchForms::as_searched(std::string_view written) const {
  const std::string lower = to_lower(plain_spelling(written));
  std::string tokens;
  for (std::string_view token : plain_language("und").words(lower)) {
    // An engine drops the elided "d'" of "chef d'état" before it looks for synonyms.
    if (token.find('\'') != std::string_view::npos) {
      const auto parts = language_->words(token);
      if (parts.size() == 2 && parts[0].ends_with('\'')) token = parts[1];
    }
    if (std::ranges::any_of(shape_of(token), is_alphanumeric))
      tokens.append(tokens.empty() ? "" : " ").append(token);
  }
  return tokens;
}

bool SearchForms::is_function_word(std::string_view token) const {
  const Readings readings = readings_of(token);
  return is_listed_function_word(language_->code(), token) ||
         is_share(readings.as_function_word, readings.all);
}

bool SearchForms::is_number(std::string_view token) const {
  constexpr std::ptrdiff_t kLongestEnding = 3;  // "1st", "1990s", "2ème"
  const std::string shape = shape_of(token);
  const Readings readings = readings_of(token);
  return (is_digit(shape[0]) && std::ranges::count_if(shape, is_letter) <= kLongestEnding) ||
         is_listed_number_or_date(language_->code(), token) ||
         is_share(readings.as_number, readings.all);
}

bool SearchForms::can_have_rule(std::string_view form) const {
  const std::vector<std::string_view> tokens = split_words(form);
  const auto has_content = [&](std::string_view token) {
    return shape_of(token).size() > 1 && !is_function_word(token) && !is_number(token);
  };
  // If a stop filter takes the first or the last token of one synonym, Lucene loses others too.
  return std::ranges::any_of(tokens, has_content) && !is_function_word(tokens.front()) &&
         (!is_function_word(tokens.back()) ||
          language_->function_words().particles.has(tokens.back()));
}

bool SearchForms::has_number(const Word& word) const {
  const std::string form = as_searched(word.lemma);
  return std::ranges::any_of(split_words(form), [&](auto token) { return is_number(token); });
}

std::vector<std::string> SearchForms::forms(const Word& word) const {
  const Pos wanted = parse_pos(word.pos).value_or(Pos::kNone);
  std::map<std::string, std::uint64_t> counts;
  if (const auto found = inflections_.find(phrase_key(word.lemma)); found != inflections_.end()) {
    for (const auto& [pos, own] : found->second) {
      if (wanted != Pos::kNone && pos != wanted && !(is_nominal(pos) && is_nominal(wanted)))
        continue;
      for (const auto& [form, count] : own) counts[form] += count;
    }
  }
  // The dictionary form may never occur, and is still what people type.
  const std::string cited = to_lower(word.display);
  counts.try_emplace(cited, 0);
  std::vector<std::pair<std::string, std::uint64_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), [&](const auto& form) {
    return std::pair(form.first == cited, form.second);
  });
  std::vector<std::string> forms;
  for (const auto& [written, count] : ranked) {
    const std::uint64_t all = readings_of(written).all;
    if (all > 0 && !is_share(count, all) && !(word.pos.empty() && written == cited)) continue;
    std::string form = as_searched(written);
    if (can_have_rule(form) && std::ranges::count(forms, form) == 0)
      forms.push_back(std::move(form));
  }
  return forms;
}

}  // namespace pds
