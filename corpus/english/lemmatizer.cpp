#include "corpus/english/lemmatizer.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/english/word_lists.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

struct Rewrite {
  std::string_view from;
  std::string_view to;
};

// The rules of detachment of WordNet's morphy(7). Of equally familiar lemmas the first wins.
constexpr Rewrite kNounEndings[] = {{"s", ""},      {"ses", "s"},   {"xes", "x"},   {"zes", "z"},
                                    {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}};
// Morphy takes -es from any verb, which would make "hopes" a form of "hop".
constexpr Rewrite kVerbEndings[] = {{"s", ""},    {"ies", "y"},   {"ses", "s"},   {"xes", "x"},
                                    {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"oes", "o"},
                                    {"ed", "e"},  {"ed", ""},     {"ing", "e"},   {"ing", ""}};
constexpr Rewrite kAdjectiveEndings[] = {{"er", "e"}, {"est", "e"}, {"er", ""}, {"est", ""}};

// What the tokeniser leaves of contractions, and archaic forms that WordNet lacks.
constexpr Rewrite kShortVerbs[] = {
    {"'s", "be"},   {"s", "be"},     {"'m", "be"},     {"m", "be"},      {"'re", "be"},
    {"re", "be"},   {"ai", "be"},    {"'ve", "have"},  {"ve", "have"},   {"'ll", "will"},
    {"ll", "will"}, {"wo", "will"},  {"'d", "would"},  {"sha", "shall"}, {"ca", "can"},
    {"gon", "go"},  {"wan", "want"}, {"hath", "have"}, {"hast", "have"}, {"doth", "do"},
    {"dost", "do"}};
constexpr Rewrite kShortParticles[] = {{"n't", "not"}, {"nt", "not"}, {"na", "to"},
                                       {"ta", "to"},   {"s", "'s"},   {"'", "'s"}};

// Plurals of two nouns, where the one with more senses is not the one that is usually meant.
constexpr Rewrite kAmbiguousPlurals[] = {{"leaves", "leaf"}, {"bases", "base"}};

std::span<const Rewrite> endings_of(Pos pos) {
  if (pos == Pos::kNoun) return kNounEndings;
  if (pos == Pos::kVerb) return kVerbEndings;
  if (pos == Pos::kAdj) return kAdjectiveEndings;
  return {};
}

std::string_view rewrite_word(std::string_view word, std::span<const Rewrite> table) {
  for (const auto& [from, to] : table) {
    if (word == from) return to;
  }
  return word;
}

bool is_vowel(char c) {
  return is_any_of(c, "aeiou");
}

/// True for "hop" and "scar", which would have doubled their last letter before -ed or -ing.
bool would_double(std::string_view stem) {
  return stem.size() >= 2 && std::count_if(stem.begin(), stem.end(), is_vowel) == 1 &&
         is_vowel(stem[stem.size() - 2]) && !is_any_of(stem.back(), "wxy");
}

std::string without(std::string_view word, std::size_t letters) {
  return std::string(word.substr(0, word.size() - letters));
}

bool ends_in_any(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::any_of(endings.begin(), endings.end(),
                     [&](std::string_view ending) { return word.ends_with(ending); });
}

/// Undoes the regular -s of a word that WordNet lacks.
std::string guess_singular(std::string_view word) {
  if (word.size() < 4 || !word.ends_with('s') || ends_in_any(word, {"ss", "us", "is", "'s"})) {
    return std::string(word);
  }
  if (word.ends_with("ies")) return without(word, 3) + 'y';
  return without(word, ends_in_any(word, {"sses", "xes", "ches", "shes"}) ? 2 : 1);
}

/// Undoes the regular -s, -ed or -ing of a verb that WordNet lacks.
std::string guess_infinitive(std::string_view word) {
  if (const std::size_t hyphen = word.rfind('-'); hyphen != std::string_view::npos) {
    const BaseForm head = base_form(word.substr(hyphen + 1), Pos::kVerb);
    if (head.familiarity > 0) return std::string(word.substr(0, hyphen + 1)) + head.lemma;
  }
  const std::size_t ending = word.ends_with("ing") ? 3 : word.ends_with("ed") ? 2 : 0;
  if (ending == 0 || word.size() < ending + 3) return guess_singular(word);
  if (word.ends_with("ied")) return without(word, 3) + 'y';
  const std::string stem = without(word, ending);
  if (ends_in_any(stem, {"bb", "dd", "gg", "mm", "nn", "pp", "rr", "tt"})) return without(stem, 1);
  const bool silent_e =
      would_double(stem) || ends_in_any(stem, {"at", "iz", "is", "ur", "as", "rg", "dg", "v", "c",
                                               "u", "ag", "bl", "gl", "pl"});
  return silent_e ? stem + 'e' : stem;
}

}  // namespace

BaseForm base_form(std::string_view word, Pos pos) {
  BaseForm best{std::string(word), familiarity(word, pos)};
  const auto consider = [&](std::string_view lemma, int bonus) {
    const int known = familiarity(lemma, pos);
    if (known > 0 && known + bonus > best.familiarity) best = {std::string(lemma), known};
  };
  if (const std::string_view bases = irregular_bases(word, pos); !bases.empty()) {
    for (const std::string_view base : split_words(bases)) consider(base, 0);
    if (best.familiarity > 0) return best;
  }
  // "need" is not the past of "nee", nor "boss" the plural of "bos".
  const bool listed = best.familiarity > 0;
  if (listed && (pos == Pos::kVerb || word.ends_with("ss") || word.size() <= 3)) return best;
  for (const auto& [from, to] : endings_of(pos)) {
    if (word.size() <= from.size() || !word.ends_with(from)) continue;
    const std::string lemma = without(word, from.size()).append(to);
    const bool has_rival = !listed && best.familiarity > 0;
    if (has_rival && !from.ends_with('s') && would_double(lemma)) continue;
    // WordNet lists many plurals for a special sense; the singular wins a tie with them.
    consider(lemma, best.lemma == word ? 1 : 0);
  }
  return best;
}

std::string lemmatize(std::string_view word, Pos pos) {
  switch (pos) {
    case Pos::kAux:
    case Pos::kVerb: {
      word = rewrite_word(word, kShortVerbs);
      BaseForm base = base_form(word, Pos::kVerb);
      // Of "fulfil" and "fulfill", "fulfilled" belongs to the one that it spells.
      if (const std::string longer = base.lemma + 'l'; longer.ends_with("ll") &&
                                                       word.starts_with(longer) &&
                                                       familiarity(longer, Pos::kVerb) > 0) {
        return longer;
      }
      return base.familiarity > 0 || pos == Pos::kAux ? base.lemma : guess_infinitive(word);
    }
    case Pos::kNoun: {
      BaseForm base = base_form(rewrite_word(word, kAmbiguousPlurals), pos);
      return base.familiarity > 0 ? base.lemma : guess_singular(word);
    }
    case Pos::kAdj:
    case Pos::kAdv:
      return base_form(word, pos).lemma;
    case Pos::kPart:
      return std::string(rewrite_word(word, kShortParticles));
    case Pos::kDet:
      return std::string(word == "an" ? "a" : word);
    default:
      return std::string(word);
  }
}

Pos merge_auxiliary(std::string_view lemma, Pos pos) {
  return pos == Pos::kAux && is_any_of(lemma, {"be", "have", "do"}) ? Pos::kVerb : pos;
}

std::string english_token(std::string_view form, Pos pos) {
  const std::string lemma = lemmatize(to_lower(plain_spelling(form)), pos);
  return make_token(lemma, merge_auxiliary(lemma, pos));
}

}  // namespace pds
