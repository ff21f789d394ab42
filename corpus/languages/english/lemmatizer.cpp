#include "corpus/languages/english/lemmatizer.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/english/word_lists.hpp"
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
// "Premier" is a verb to WordNet, and a common noun, but these are not its forms.
constexpr Rewrite kAmbiguousVerbs[] = {{"premiered", "premiere"}, {"premiering", "premiere"}};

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

using Lemmas = std::vector<std::string>;

/// The singular of a Latin or Greek plural, by its ending alone; empty for any other word.
std::string classical_singular(std::string_view word) {
  constexpr Rewrite kEndings[] = {{"ae", "a"}, {"a", "um"}, {"i", "us"}};
  for (const auto& [from, to] : kEndings) {
    if (word.size() > 4 && word.ends_with(from)) return without(word, from.size()).append(to);
  }
  return "";
}

/// Whether "-ies" is likelier to be the plural of "-y", as in learned words and compounds, than of
/// "-ie", as in "selfies" and "foodies".
bool is_plural_of_y(std::string_view word) {
  constexpr std::size_t kShortestHead = 4;
  const std::string singular = without(word, 3) + 'y';
  for (std::size_t head = kShortestHead; head + 2 <= singular.size() && head < 20; ++head) {
    if (familiarity(singular.substr(singular.size() - head), Pos::kNoun) > 1) return true;
  }
  return ends_in_any(singular, {"ity", "lty", "cy", "ogy", "rgy", "ary", "ery", "ory", "try", "phy",
                                "omy", "athy", "ony", "apy", "psy", "bly", "ify"});
}

/// What a word that WordNet lacks may be without its -s, the likeliest first.
Lemmas guess_singular(std::string_view word) {
  const std::string whole(word);
  if (word.size() < 4 || !word.ends_with('s') || ends_in_any(word, {"ss", "'s"})) return {whole};
  const std::string less_s = without(word, 1);
  const std::string less_es = without(word, 2);
  if (word.ends_with("ies")) {
    const std::string with_y = without(word, 3) + 'y';
    return is_plural_of_y(word) ? Lemmas{with_y, less_s} : Lemmas{less_s, with_y};
  }
  // Greek and Latin singulars end so, but "emojis" and "wikis" are plurals.
  if (ends_in_any(word, {"sis", "tis", "xis", "lis", "ris", "nis", "dis", "mis", "cis", "vis",
                         "pis", "ois", "uis", "us"}))
    return {whole, less_s};
  if (word.ends_with("is")) return {less_s, whole};
  if (ends_in_any(word, {"sses", "xes", "ches", "shes", "iruses"})) return {less_es, less_s};
  if (word.ends_with("ses")) return {less_s, less_es, less_es + "is"};
  return word.ends_with("oes") ? Lemmas{less_s, less_es} : Lemmas{less_s};
}

/// Likewise for a verb's -s, -ed or -ing.
Lemmas guess_infinitive(std::string_view word) {
  if (const std::size_t hyphen = word.rfind('-'); hyphen != std::string_view::npos) {
    const BaseForm head = base_form(word.substr(hyphen + 1), Pos::kVerb);
    if (head.familiarity > 0) return {std::string(word.substr(0, hyphen + 1)) + head.lemma};
  }
  const std::size_t ending = word.ends_with("ing") ? 3 : word.ends_with("ed") ? 2 : 0;
  if (word.size() > 4 && ends_in_any(word, {"ied", "ies"})) return {without(word, 3) + 'y'};
  if (ending == 0 || word.size() < ending + 3) return guess_singular(word);
  const std::string stem = without(word, ending);
  if (ends_in_any(stem, {"bb", "dd", "gg", "mm", "nn", "pp", "rr", "tt"}))
    return {without(stem, 1), stem};
  const bool silent_e =
      would_double(stem) || ends_in_any(stem, {"at", "iz", "is", "ur", "as", "rg", "dg", "v", "c",
                                               "u", "ag", "bl", "gl", "pl"});
  return silent_e ? Lemmas{stem + 'e', stem} : Lemmas{stem, stem + 'e'};
}

/// `best`, and any other WordNet word that `word` is a regular form of and that is not far rarer:
/// "routing" is "route" or "rout". The one that is more familiar as a noun and a verb comes first.
Lemmas with_rivals(std::string_view word, Pos pos, const BaseForm& best) {
  constexpr int kFarRarer = 3;
  Lemmas lemmas = {best.lemma};
  if (familiarity(word, pos) > 0 || !irregular_bases(word, pos).empty()) return lemmas;
  for (const auto& [from, to] : endings_of(pos)) {
    if (word.size() <= from.size() || !word.ends_with(from)) continue;
    std::string rival = without(word, from.size()).append(to);
    if (rival == best.lemma || (!from.ends_with('s') && would_double(rival))) continue;
    if (kFarRarer * familiarity(rival, pos) >= best.familiarity) lemmas.push_back(std::move(rival));
  }
  std::ranges::stable_sort(lemmas, std::greater(), [](const std::string& lemma) {
    return familiarity(lemma, Pos::kNoun) + familiarity(lemma, Pos::kVerb);
  });
  return lemmas;
}

Lemmas verb_lemmas(std::string_view word, Pos pos) {
  const BaseForm base = base_form(word, Pos::kVerb);
  // Of "fulfil" and "fulfill", "fulfilled" belongs to the one that it spells.
  if (const std::string longer = base.lemma + 'l';
      longer.ends_with("ll") && word.starts_with(longer) && familiarity(longer, Pos::kVerb) > 0) {
    return {longer};
  }
  if (pos == Pos::kAux) return {base.lemma};
  return base.familiarity > 0 ? with_rivals(word, pos, base) : guess_infinitive(word);
}

Lemmas noun_lemmas(std::string_view word) {
  const BaseForm base = base_form(word, Pos::kNoun);
  // WordNet's exceptions give "synapses" and "ellipses" to the nouns in -is alone.
  if (word.ends_with("ses") && base.lemma.ends_with("sis") &&
      familiarity(without(word, 1), Pos::kNoun) >= base.familiarity)
    return {without(word, 1), base.lemma};
  if (base.lemma != word) return with_rivals(word, Pos::kNoun, base);
  // WordNet lists "fungi" and "bacteria" beside their singulars, and lacks many such plurals.
  const std::string singular = classical_singular(word);
  if (singular.empty() || is_any_of(word, {"trivia", "graffiti", "hypochondria", "ephemera"})) {
    return base.familiarity > 0 ? Lemmas{base.lemma} : guess_singular(word);
  }
  if (word.ends_with("bacteria")) return {singular};
  const int known = familiarity(singular, Pos::kNoun);
  if (base.familiarity == 0) return known > 0 ? Lemmas{singular} : Lemmas{base.lemma, singular};
  if (word.ends_with("ae") && known > 0) return {singular};
  const std::string_view irregular = irregular_bases(word, Pos::kNoun);
  return {familiarity(irregular, Pos::kNoun) >= base.familiarity ? std::string(irregular)
                                                                 : base.lemma};
}

/// "lov" and "d" are "loved", and "cry" and "d" are "cried".
std::string past_of_stem(std::string stem) {
  const char last = to_ascii_lower(stem.back());
  const bool capitals = is_upper(stem.back());
  if (last == 'y' && !is_vowel(to_ascii_lower(stem[stem.size() - 2])) &&
      familiarity(ascii_lower(stem) + 'e', Pos::kVerb) == 0)
    stem.back() = capitals ? 'I' : 'i';
  if (last != 'e') stem += capitals ? 'E' : 'e';
  return stem + (capitals ? 'D' : 'd');
}

/// Adjectives and adverbs do not inflect with -s, so such a tag on a new word ("emojis") is wrong.
bool is_mistagged_plural(std::string_view word, Pos pos) {
  if ((pos != Pos::kAdj && pos != Pos::kAdv) || !word.ends_with('s') ||
      !std::ranges::all_of(word, is_lower))
    return false;
  const auto listed = [&](Pos other) { return base_form(word, other).familiarity > 0; };
  return std::ranges::none_of(kOpenClasses, listed) &&
         !ends_in_any(word, {"wards", "ways", "abouts", "times", "days", "whereas"}) &&
         guess_singular(word).front() != word;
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

std::vector<std::string> possible_lemmas(std::string_view word, Pos pos) {
  switch (pos) {
    case Pos::kAux:
    case Pos::kVerb:
      return verb_lemmas(rewrite_word(rewrite_word(word, kShortVerbs), kAmbiguousVerbs), pos);
    case Pos::kNoun:
      return noun_lemmas(rewrite_word(word, kAmbiguousPlurals));
    case Pos::kAdj:
    case Pos::kAdv:
      return {base_form(word, pos).lemma};
    case Pos::kPart:
      return {std::string(rewrite_word(word, kShortParticles))};
    case Pos::kDet:
      return {std::string(word == "an" ? "a" : word)};
    default:
      return {std::string(word)};
  }
}

std::string lemmatize(std::string_view word, Pos pos) {
  return std::move(possible_lemmas(word, pos).front());
}

bool takes_elided_past(std::string_view stem) {
  const std::string word = ascii_lower(stem);
  if (word.size() < 2 || !std::ranges::all_of(word, is_lower) ||
      ends_in_any(word, {"body", "one", "thing", "oever"}) ||
      is_any_of(word, {"you",   "he",   "she",    "it",    "we",   "they", "thou",   "ye",
                       "ya",    "who",  "what",   "which", "that", "this", "these",  "those",
                       "there", "here", "where",  "when",  "why",  "how",  "me",     "him",
                       "them",  "all",  "people", "mom",   "mum",  "dad",  "mother", "father",
                       "boy",   "girl", "kid",    "guy",   "man",  "men",  "women",  "wife"}))
    return false;
  const std::string past = past_of_stem(word);
  if (base_form(past, Pos::kVerb).familiarity > 0 || familiarity(past, Pos::kAdj) > 0) return true;
  // After a name, or a noun for a person, it is "would" or "had".
  if (!is_lower(stem[0])) return word.starts_with("un") && familiarity(word, Pos::kNoun) == 0;
  return familiarity(word, Pos::kNoun) == 0 ||
         !ends_in_any(word, {"er", "or", "ist", "man", "nt", "ian"});
}

std::string English::fold(std::string_view word) const {
  if (word.size() < 4 || is_letter(word[word.size() - 2])) return std::string(word);
  const std::string plain = plain_spelling(word);
  if (plain.size() < 4 || !ends_in_any(plain, {"'d", "'D"})) return std::string(word);
  const std::string stem = without(plain, 2);
  const std::string_view head = std::string_view(stem).substr(stem.find_last_of("-'") + 1);
  return takes_elided_past(head) ? past_of_stem(stem) : std::string(word);
}

bool English::is_fragment(std::string_view form) const {
  return is_any_of(ascii_lower(form), {"s", "m", "re", "ai", "ve", "ll", "wo", "sha", "ca", "gon",
                                       "wan", "nt", "na", "ta"});
}

std::vector<std::string> English::tokens(std::string_view form, Pos pos) const {
  const std::string word = to_lower(plain_spelling(form));
  // The end of "gonna" is never written so.
  if (is_mistagged_plural(word, pos) || (pos == Pos::kPart && is_any_of(form, {"Na", "Ta"})))
    pos = Pos::kNoun;
  std::vector<std::string> tokens = possible_lemmas(word, pos);
  for (std::string& lemma : tokens)
    lemma = make_token(lemma, function_words().token_tag(lemma, pos));
  return tokens;
}

}  // namespace pds
