#include "corpus/languages/english/inflector.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/english/word_lists.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

// WordNet lists irregular forms, but not which is the past, nor whether it is still in use.
/// The lemma, its past, and its participle if that differs.
constexpr std::string_view kIrregularVerbs =
    "arise arose arisen,awake awoke awoken,be was been,bear bore borne,beat beat beaten,begin "
    "began begun,bend bent,bet bet,bid bid,bind bound,bite bit bitten,bleed bled,blow blew "
    "blown,break broke broken,breed bred,bring brought,build built,burst burst,buy bought,cast "
    "cast,catch caught,choose chose chosen,cling clung,come came come,cost cost,creep crept,cut"
    " cut,deal dealt,dig dug,do did done,draw drew drawn,drink drank drunk,drive drove "
    "driven,dwell dwelt,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find "
    "found,flee fled,fling flung,fly flew flown,forbid forbade forbidden,forget forgot "
    "forgotten,forsake forsook forsaken,freeze froze frozen,get got,give gave given,go went "
    "gone,grind ground,grow grew grown,hang hung,have had,hear heard,hide hid hidden,hit "
    "hit,hold held,hurt hurt,keep kept,kneel knelt,know knew known,lay laid,lead led,leave "
    "left,lend lent,let let,lie lay lain,light lit,lose lost,make made,mean meant,meet met,pay "
    "paid,put put,quit quit,read read,rid rid,ride rode ridden,ring rang rung,rise rose "
    "risen,run ran run,say said,see saw seen,seek sought,sell sold,send sent,set set,shake "
    "shook shaken,shed shed,shine shone,shoot shot,show showed shown,shrink shrank shrunk,shut "
    "shut,sing sang sung,sink sank sunk,sit sat,slay slew slain,sleep slept,slide slid,sling "
    "slung,slit slit,smite smote smitten,speak spoke spoken,speed sped,spend spent,spin "
    "spun,spit spat,split split,spread spread,spring sprang sprung,stand stood,steal stole "
    "stolen,stick stuck,sting stung,stink stank stunk,stride strode stridden,strike "
    "struck,string strung,strive strove striven,swear swore sworn,sweep swept,swim swam "
    "swum,swing swung,take took taken,teach taught,tear tore torn,tell told,think thought,throw"
    " threw thrown,thrust thrust,tread trod trodden,wake woke woken,wear wore worn,weave wove "
    "woven,weep wept,win won,wind wound,wring wrung,write wrote written";
constexpr std::string_view kIrregularNouns =
    "child children,foot feet,goose geese,louse lice,mouse mice,ox oxen,person people,tooth teeth,"
    "deer deer,fish fish,sheep sheep,series series,species species,aircraft aircraft,"
    "cattle cattle,news news,people people,police police,offspring offspring,"
    "human humans,german germans,shaman shamans,campus campuses,forum forums,roof roofs";
constexpr std::string_view kIrregularDegrees =
    "good better best,well better best,bad worse worst,badly worse worst,far farther farthest,"
    "little less least,many more most,much more most,early earlier earliest";

/// The lemma's entry in such a table, or nothing.
std::vector<std::string_view> table_entry(std::string_view table, std::string_view lemma) {
  for (const std::string_view entry : split(table, ',')) {
    if (entry.substr(0, entry.find(' ')) == lemma) return split_words(entry);
  }
  return {};
}

bool wordnet_lists(std::string_view form, std::string_view lemma, Pos pos) {
  return std::ranges::count(split_words(irregular_bases(form, pos)), lemma) > 0;
}

bool ends_in_consonant_and(std::string_view word, char letter) {
  return word.size() > 1 && word.back() == letter && !is_any_of(word[word.size() - 2], "aeiou");
}

std::string with_s(const std::string& lemma, Pos pos) {
  if (ends_in_consonant_and(lemma, 'y')) return lemma.substr(0, lemma.size() - 1) + "ies";
  const bool hisses =
      is_any_of(lemma.back(), "sxz") || lemma.ends_with("ch") || lemma.ends_with("sh");
  return lemma + (hisses || (pos == Pos::kVerb && ends_in_consonant_and(lemma, 'o')) ? "es" : "s");
}

/// `ending` starts with a vowel.
std::string with_ending(const std::string& lemma, Pos pos, const std::string& ending) {
  const std::string stem = lemma.substr(0, lemma.size() - 1);
  if (ending == "ing") {
    if (lemma.ends_with("ie")) return lemma.substr(0, lemma.size() - 2) + "ying";
    if (lemma.size() > 2 && lemma.back() == 'e' && !is_any_of(stem.back(), "eoy"))
      return stem + ending;
  } else if (lemma.back() == 'e' || ends_in_consonant_and(lemma, 'y')) {
    return stem + (lemma.back() == 'y' ? "i" : "") + ending;
  }
  const std::string doubled = lemma + (lemma.back() == 'c' ? 'k' : lemma.back()) + ending;
  return wordnet_lists(doubled, lemma, pos) ? doubled : lemma + ending;
}

std::string plural_of(const std::string& lemma) {
  constexpr std::pair<std::string_view, std::string_view> kIfListed[] = {
      {"f", "ves"}, {"fe", "ves"}, {"us", "i"}, {"um", "a"}, {"on", "a"}, {"o", "oes"}};
  if (const auto entry = table_entry(kIrregularNouns, lemma); !entry.empty())
    return std::string(entry[1]);
  if (lemma.ends_with("man")) return lemma.substr(0, lemma.size() - 2) + "en";
  if (lemma.ends_with("sis")) return lemma.substr(0, lemma.size() - 2) + "es";
  for (const auto& [from, to] : kIfListed) {
    if (!lemma.ends_with(from)) continue;
    std::string plural = lemma.substr(0, lemma.size() - from.size()).append(to);
    if (wordnet_lists(plural, lemma, Pos::kNoun)) return plural;
  }
  return with_s(lemma, Pos::kNoun);
}

std::string past_of(const std::string& lemma, bool participle) {
  for (const std::string prefix : {"", "be", "for", "fore", "mis", "off", "out", "over", "re", "un",
                                   "under", "up", "with", "broad", "par"}) {
    if (!lemma.starts_with(prefix)) continue;
    const auto entry = table_entry(kIrregularVerbs, lemma.substr(prefix.size()));
    if (entry.empty()) continue;
    // "Become" follows "come", but "behave" does not follow "have".
    if (prefix.empty() || entry[0] == entry[1] ||
        wordnet_lists(prefix + std::string(entry[1]), lemma, Pos::kVerb)) {
      return prefix + std::string(participle ? entry.back() : entry[1]);
    }
  }
  return with_ending(lemma, Pos::kVerb, "ed");
}

std::string degree_of(const std::string& lemma, Pos pos, bool highest) {
  if (const auto entry = table_entry(kIrregularDegrees, lemma); !entry.empty())
    return std::string(entry[highest ? 2 : 1]);
  if (is_any_of(lemma,
                {"more", "less", "most", "least", "better", "best", "worse", "worst", "later",
                 "earlier", "further", "same", "prime", "main", "last", "next", "own", "first"})) {
    return lemma;
  }
  if (pos == Pos::kAdv && !is_any_of(lemma, {"close", "deep", "fast", "hard", "high", "late",
                                             "long", "loud", "low", "near", "soon"})) {
    return (highest ? "most " : "more ") + lemma;
  }
  int syllables = 0;
  for (std::size_t i = 0; i + (lemma.back() == 'e' ? 1 : 0) < lemma.size(); ++i) {
    if (is_any_of(lemma[i], "aeiouy") && (i == 0 || !is_any_of(lemma[i - 1], "aeiouy")))
      ++syllables;
  }
  const bool is_short = syllables == 1 || (syllables == 2 && pos == Pos::kAdj &&
                                           (lemma.back() == 'y' || lemma.ends_with("ow")));
  if (!is_short) return (highest ? "most " : "more ") + lemma;
  return with_ending(lemma, Pos::kAdj, highest ? "est" : "er");
}

std::vector<Inflection> inflections_of(Pos pos) {
  using enum Inflection;
  if (pos == Pos::kNoun) return {kNone, kS};
  if (pos == Pos::kVerb) return {kNone, kS, kPast, kParticiple, kIng};
  if (pos == Pos::kAdj || pos == Pos::kAdv) return {kNone, kComparative, kSuperlative};
  return {kNone};
}

bool is_auxiliary(std::string_view word) {
  if (word.ends_with("n't")) word.remove_suffix(3);
  return word.ends_with("'ve") || word.ends_with("'d") || word.ends_with("'re") ||
         is_any_of(word, {"have", "has",  "had",   "having", "be",     "am",   "is",
                          "are",  "was",  "were",  "been",   "being",  "get",  "gets",
                          "got",  "he's", "she's", "it's",   "that's", "who's"});
}

/// Whether an auxiliary comes just before the word, adverbs aside, or opens its question; or the
/// agent of a passive follows it.
bool stands_as_participle(std::string_view before, std::string_view after) {
  auto words = split_words(before);
  if (trim(after).ends_with('?') && !words.empty() && is_auxiliary(words.front())) return true;
  if (trim(before).ends_with(',') && trim(after).starts_with("by ")) return true;
  while (!words.empty() &&
         (words.back().ends_with("ly") ||
          is_any_of(words.back(), {"not", "never", "just", "already", "also", "all", "often", "yet",
                                   "ever", "still", "now"}))) {
    words.pop_back();
  }
  return !words.empty() && is_auxiliary(words.back());
}

/// A term's words before the one that inflects, that one, and the rest: the first word of a verb,
/// and the last before any preposition of a noun.
std::array<std::string_view, 3> around_head(std::string_view term, Pos pos) {
  std::size_t end = pos == Pos::kVerb ? term.find(' ') : term.size();
  for (const std::string_view link : {" of ", " in ", " for ", " on "})
    end = std::min({end, term.find(link), term.size()});
  const std::size_t begin = term.substr(0, end).find_last_of(" -") + 1;
  return {term.substr(0, begin), term.substr(begin, end - begin), term.substr(end)};
}

}  // namespace

std::string inflect(std::string_view lemma, Pos pos, Inflection inflection) {
  using enum Inflection;
  std::string word(lemma);
  if (word.empty() || inflection == kNone) return word;
  if (inflection == kComparative || inflection == kSuperlative)
    return degree_of(word, pos, inflection == kSuperlative);
  if (inflection == kIng) return with_ending(word, pos, "ing");
  if (inflection != kS) return past_of(word, inflection == kParticiple);
  if (pos == Pos::kNoun) return plural_of(word);
  if (word == "be") return "is";
  return word == "have" ? "has" : with_s(word, pos);
}

std::vector<std::string> English::forms_of(std::string_view lemma, Pos pos) const {
  std::vector<std::string> forms;
  for (const Inflection inflection : inflections_of(pos)) {
    std::string form = inflect(lemma, pos, inflection);
    if (form.find(' ') == std::string::npos && std::ranges::count(forms, form) == 0)
      forms.push_back(std::move(form));
  }
  return forms;
}

Inflection inflection_of(std::string_view form, std::string_view lemma, Pos pos,
                         std::string_view before, std::string_view after) {
  using enum Inflection;
  const bool perfect = pos == Pos::kVerb && stands_as_participle(before, after);
  if (perfect && form == inflect(lemma, pos, kParticiple)) return kParticiple;
  for (const Inflection inflection : inflections_of(pos)) {
    if (form == inflect(lemma, pos, inflection)) return inflection;
  }
  // Another spelling, or an older form: "traveling", "learnt", "indices".
  if (pos == Pos::kNoun) return kS;
  if (pos != Pos::kVerb) return form.ends_with("st") ? kSuperlative : kComparative;
  if (lemma == "be" && form != "were") return kNone;
  if (form.ends_with("ing")) return kIng;
  if (form.ends_with('s')) return kS;
  return perfect ? kParticiple : kPast;
}

std::optional<std::string> English::inflect_like(std::string_view lemma, Pos pos,
                                                 std::string_view model_lemma,
                                                 const WrittenSlot& model,
                                                 const AttestedForms& /*of_lemma*/) const {
  const auto [start, head, rest] = around_head(lemma, pos);
  const Inflection inflection =
      inflection_of(around_head(model.inside, pos)[1], around_head(model_lemma, pos)[1], pos,
                    to_lower(plain_spelling(model.left)), model.right);
  // "more long-term", not "long-termer".
  if (inflection >= Inflection::kComparative && head != lemma)
    return std::string(inflection == Inflection::kComparative ? "more " : "most ").append(lemma);
  return std::string(start).append(inflect(head, pos, inflection)).append(rest);
}

}  // namespace pds
