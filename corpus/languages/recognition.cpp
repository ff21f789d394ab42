#include "corpus/languages/recognition.hpp"

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/commonest_words.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/lemma_counts.hpp"

namespace pds {
namespace {

constexpr std::size_t kWordLists = std::size(kCommonestWordsOf);
constexpr std::size_t kEnglishList = 0;
static_assert(kWordLists <= 64);

/// How much likelier than in another language a list's first word is. Zipf's law gives the rest.
constexpr double kOddsOfCommonest = 200;
/// In logarithms of the odds: by how much the best list must lead, and what a declaration adds.
constexpr double kLeastLead = 2;
constexpr double kWeightOfDeclaration = 5;
/// A short text is more likely to be odd Spanish than Asturian.
constexpr double kLeastLeadOverTagged = 6;
/// In prose, a language's commonest words are a fifth to a half of all.
constexpr double kLeastListedShare = 0.1;
/// So many different ones are no accident, as "de facto" and "et al." are. Where no short words can
/// confirm it, a text needs one more for each `kWordsForAnother` other words, up to a third of the
/// list.
constexpr double kFewestListed = 3;
constexpr double kWordsForAnother = 25;
/// Of all words, those that only English lists; and those that English lacks, in a foreign text.
constexpr double kLeastTellingShare = 0.04;
constexpr std::size_t kLettersOfShortWord = 3;
/// Of a text's short words, those that its language may lack. Russian has many more of them.
constexpr double kMostStrangeShare = 0.12;
constexpr double kMostStrangeShareInRussian = 0.22;
// Prose in a language that has no list is told from a list of rare terms by having few marks.
constexpr double kFewestUnnamedWords = 30;
/// Fewer cannot show that a text which is much like a language with a tagger is in another.
constexpr double kFewestWordsOfRelative = 100;
constexpr double kLeastUnfamiliarShare = 0.6;
constexpr double kMostMarksAWord = 0.4;
constexpr std::size_t kFewestBytesOfScript = 18;

struct ListedWord {
  /// The lists that have it among their commonest, each with the logarithm of its odds.
  std::vector<std::pair<std::size_t, double>> weights;
  /// A bit for each list that has it at all.
  std::uint64_t lists = 0;
};

const ListedWord* find_listed(std::string_view word) {
  static const auto index = [] {
    std::unordered_map<std::string_view, ListedWord> all;
    for (std::size_t list = 0; list < kWordLists; ++list) {
      const auto& [language, words, short_words] = kCommonestWordsOf[list];
      for (double rank = 1; const std::string_view one : split_words(words)) {
        all[one].weights.emplace_back(list, std::log1p(kOddsOfCommonest / rank++));
        all[one].lists |= std::uint64_t{1} << list;
      }
      for (const std::string_view one : split_words(short_words))
        all[one].lists |= std::uint64_t{1} << list;
    }
    return all;
  }();
  const auto found = index.find(word);
  return found == index.end() ? nullptr : &found->second;
}

bool is_in_latin_letters(std::size_t list) {
  return std::ranges::any_of(kCommonestWordsOf[list].words, is_letter);
}

bool is_of_tagged_language(std::size_t list) {
  return list == kEnglishList || !kCommonestWordsOf[list].short_words.empty();
}

bool is_english_word(std::string_view word) {
  const LemmaCounts& general = language_of("en").general_counts();
  return std::ranges::any_of(
      std::array<std::pair<std::string_view, std::string_view>, 9>{{{"", ""},
                                                                    {"s", ""},
                                                                    {"es", ""},
                                                                    {"ies", "y"},
                                                                    {"ed", ""},
                                                                    {"ed", "e"},
                                                                    {"ied", "y"},
                                                                    {"ing", ""},
                                                                    {"ing", "e"}}},
      [&](const auto& rule) {
        return word.ends_with(rule.first) &&
               general.share(std::string(word.substr(0, word.size() - rule.first.size()))
                                 .append(rule.second)) > 0;
      });
}

/// A quick test that most English passes, and that spares it the full one: a large share of the
/// words are among its commonest, where those that other languages share count half.
bool is_plainly_english(std::string_view text) {
  constexpr double kLeastShare = 0.18;
  constexpr int kFewestOwn = 2;
  constexpr int kSlotBits = 12;
  struct Slot {
    std::uint64_t letters = 0;
    int halves = 0;
  };
  const auto slot_of = [](std::uint64_t letters) {
    return letters * 0x9e3779b97f4a7c15 >> (64 - kSlotBits);
  };
  static const auto slots = [&] {
    std::vector<Slot> all(1 << kSlotBits);
    for (const std::string_view word : split_words(kCommonestWordsOf[kEnglishList].words)) {
      std::uint64_t letters = 0;
      for (const char byte : word) letters = letters << 8 | static_cast<std::uint8_t>(byte);
      if (all[slot_of(letters)].halves == 0)
        all[slot_of(letters)] = {letters, find_listed(word)->lists == 1 << kEnglishList ? 2 : 1};
    }
    return all;
  }();
  int words = 1;
  int halves = 0;
  int own = 0;
  std::uint64_t letters = 0;
  // It has no branches, which would mostly be mispredicted.
  for (const char byte : text) {
    const Slot& slot = slots[slot_of(letters)];
    const int ends_word = static_cast<int>(is_blank(byte));
    const int found = slot.halves * (ends_word & static_cast<int>(slot.letters == letters));
    words += ends_word;
    halves += found;
    own += found >> 1;
    letters = (letters << 8 | static_cast<std::uint8_t>(byte)) & (std::uint64_t{1} * ends_word - 1);
  }
  return own >= kFewestOwn && 6 * own >= halves && halves >= 2 * kLeastShare * words;
}

/// What the words of a text say of its language.
class LanguageClues {
 public:
  explicit LanguageClues(std::string_view text);

  std::string language(std::string_view declared) const;

 private:
  struct Run {
    std::string_view text;
    UChar32 first = 0;
    std::size_t letters = 0;
    std::size_t capitals = 0;
    bool is_code = false;  ///< It has a digit, or is part of an address.
  };

  void add(const Run& word, bool starts_sentence);
  /// The share of `plain_` that English lacks.
  double unfamiliar_share() const;
  double listed_share(std::size_t list) const;
  bool shows(std::size_t list) const;
  bool has_own_short_words(std::size_t list) const;
  /// Empty if the text is mostly in Latin letters.
  std::string language_of_script() const;
  bool is_unnamed_prose() const;

  double words_ = 0;
  double marks_ = 0;
  std::array<double, kWordLists> scores_{};
  std::vector<const ListedWord*> listed_;
  /// The short words in lower case, in Latin letters and in others; null where no list has them.
  std::array<std::vector<const ListedWord*>, 2> short_;
  /// The other words in lower case that no list has.
  std::vector<std::string_view> plain_;
  std::size_t latin_bytes_ = 0;
  std::map<UScriptCode, std::size_t> other_bytes_;
};

LanguageClues::LanguageClues(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  Run word;
  bool starts_sentence = true;
  for (std::int32_t at = 0, start = 0; at <= size;) {
    const std::int32_t here = at;
    UChar32 c = ' ';
    if (at < size) {
      U8_NEXT_OR_FFFD(bytes, at, size, c);
    } else {
      ++at;
    }
    const auto byte = static_cast<char>(c < 0x80 ? c : 0);
    if (byte != 0 ? is_letter(byte) : (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0) {
      if (word.letters++ == 0) word.first = c;
      word.capitals += (byte != 0 ? is_upper(byte) : u_isupper(c) != 0) ? 1 : 0;
      continue;
    }
    const bool goes_on = at < size && is_alphanumeric(text[at]) && here > start;
    if (is_digit(byte) || (byte != ' ' && goes_on && is_any_of(byte, "./_@:="))) {
      word.is_code = true;
      continue;
    }
    word.text = text.substr(start, here - start);
    if (word.is_code) {
      ++marks_;
    } else if (word.letters > 0) {
      add(word, std::exchange(starts_sentence, false));
    }
    if (byte != ' ' && byte != '\n' && byte != '\'' && c != U'’') ++marks_;
    starts_sentence = starts_sentence || (byte != ' ' && is_any_of(byte, ".!?\n"));
    word = {};
    start = at;
  }
}

void LanguageClues::add(const Run& word, bool starts_sentence) {
  ++words_;
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script =
      word.first < 0x80 ? USCRIPT_LATIN : uscript_getScript(word.first, &status);
  // A Greek letter may be a symbol.
  if (word.letters > 1)
    (script == USCRIPT_LATIN ? latin_bytes_ : other_bytes_[script]) += word.text.size();
  if (script == USCRIPT_HAN) {
    // Kana are E3 81 81 to E3 83 BF, and Japanese has them between its Chinese characters.
    if (word.text.find("\xe3\x81") != std::string_view::npos)
      other_bytes_[USCRIPT_HIRAGANA] += 2 * word.text.size();
  }
  const bool is_lower_case = word.capitals == 0;
  if (!is_lower_case && !(starts_sentence && word.capitals == 1)) return;
  const ListedWord* listed =
      is_lower_case ? find_listed(word.text) : find_listed(to_lower(word.text));
  if (listed != nullptr && !listed->weights.empty()) {
    listed_.push_back(listed);
    for (const auto& [list, weight] : listed->weights) scores_[list] += weight;
  }
  if (!is_lower_case || word.letters == 1) return;
  if (word.letters <= kLettersOfShortWord)
    short_[script == USCRIPT_LATIN ? 0 : 1].push_back(listed);
  if (word.letters >= kLettersOfShortWord && listed == nullptr) plain_.push_back(word.text);
}

double LanguageClues::unfamiliar_share() const {
  const std::size_t step = plain_.size() / 100 + 1;
  double seen = 0;
  double unfamiliar = 0;
  for (std::size_t at = 0; at < plain_.size(); at += step, ++seen)
    unfamiliar += is_english_word(plain_[at]) ? 0 : 1;
  return unfamiliar / std::max(seen, 1.0);
}

double LanguageClues::listed_share(std::size_t list) const {
  const auto is_own = [&](const ListedWord* word) { return (word->lists >> list & 1) != 0; };
  return static_cast<double>(std::ranges::count_if(listed_, is_own)) / std::max(words_, 1.0);
}

/// Whether the text has enough of the list's words to be prose of its language.
bool LanguageClues::shows(std::size_t list) const {
  std::vector<const ListedWord*> own;
  for (const ListedWord* word : listed_) {
    const bool is_own = list == kEnglishList ? word->weights.back().first == kEnglishList
                                             : (word->lists >> list & 1) != 0;
    if (is_own) own.push_back(word);
  }
  const auto count = static_cast<double>(own.size());
  if (list == kEnglishList) return count > 0 && count >= kLeastTellingShare * words_;
  std::ranges::sort(own);
  own.erase(std::unique(own.begin(), own.end()), own.end());
  const auto size = static_cast<double>(std::ranges::count(kCommonestWordsOf[list].words, ' '));
  const std::size_t others =
      is_of_tagged_language(list) ? 0 : std::unordered_set(plain_.begin(), plain_.end()).size();
  const double fewest = std::min(
      kFewestListed + std::floor(static_cast<double>(others) / kWordsForAnother), size / 3);
  // A list of names may have "de", "la" and "van", but has no other foreign words in lower case.
  return static_cast<double>(own.size()) >= fewest && count >= kLeastListedShare * words_ &&
         unfamiliar_share() * static_cast<double>(plain_.size()) >= kLeastTellingShare * words_;
}

/// True unless more of them are strange than chance explains. English ones may be in any text.
bool LanguageClues::has_own_short_words(std::size_t list) const {
  const std::uint64_t known = std::uint64_t{1} << list | std::uint64_t{1} << kEnglishList;
  const auto& words = short_[is_in_latin_letters(list) ? 0 : 1];
  const auto strange = std::ranges::count_if(
      words, [&](const ListedWord* word) { return word == nullptr || (word->lists & known) == 0; });
  const double allowed =
      (is_in_latin_letters(list) ? kMostStrangeShare : kMostStrangeShareInRussian) *
      static_cast<double>(words.size());
  return static_cast<double>(strange) <= allowed + 2 * std::sqrt(allowed);
}

std::string LanguageClues::language_of_script() const {
  const auto most =
      std::ranges::max_element(other_bytes_, {}, [](const auto& entry) { return entry.second; });
  if (most == other_bytes_.end() || most->second < std::max(latin_bytes_, kFewestBytesOfScript))
    return "";
  icu::Locale locale(fmt::format("und_{}", uscript_getShortName(most->first)).c_str());
  UErrorCode status = U_ZERO_ERROR;
  locale.addLikelySubtags(status);
  // ICU answers "en" where it knows no language of the script. Russian must show by its words.
  const std::string likeliest = locale.getLanguage();
  return likeliest.size() == 2 && !is_any_of(likeliest, {"en", "ru"})
             ? likeliest
             : std::string(kUnknownLanguage);
}

bool LanguageClues::is_unnamed_prose() const {
  const auto plain = static_cast<double>(plain_.size());
  const auto accented = static_cast<double>(std::ranges::count_if(
      plain_, [](std::string_view word) { return !std::ranges::all_of(word, is_ascii); }));
  const bool is_prose = (marks_ > 0 && marks_ < kMostMarksAWord * words_) || accented > plain / 5;
  return is_prose && words_ >= kFewestUnnamedWords && plain >= words_ / 4 &&
         unfamiliar_share() >= kLeastUnfamiliarShare;
}

std::string LanguageClues::language(std::string_view declared) const {
  const std::size_t named =
      std::ranges::find(kCommonestWordsOf, declared, &CommonestWords::language) - kCommonestWordsOf;
  auto scores = scores_;
  // Templates declare English whatever is written in them.
  if (named < kWordLists && named != kEnglishList) scores[named] += kWeightOfDeclaration;
  const std::size_t best = std::ranges::max_element(scores) - scores.begin();
  const auto lead = [&](bool over_tagged) {
    double rival = 0;
    for (std::size_t list = 0; list < kWordLists; ++list) {
      if (list != best && (!over_tagged || is_of_tagged_language(list)))
        rival = std::max(rival, scores[list]);
    }
    return scores[best] - rival;
  };
  const std::string by_script = language_of_script();
  const bool fits_script = is_in_latin_letters(best) == by_script.empty();
  const bool is_shown = (fits_script || by_script.empty()) && shows(best);
  const bool has_tagger = is_of_tagged_language(best);
  std::string code(kCommonestWordsOf[best].language);
  // A table in the declared language, or its old spelling, is not prose of another.
  if (best == named && (is_shown || (fits_script && best != kEnglishList))) return code;
  if (is_shown && has_tagger && lead(false) >= kLeastLead &&
      (best == kEnglishList || has_own_short_words(best)))
    return code;
  // The words cannot speak against a language that has no list, if they show none with a tagger.
  if (!declared.empty() && named == kWordLists) return std::string(declared);
  const bool is_near_tagged = has_tagger || lead(true) < kLeastLeadOverTagged;
  if (is_shown && !is_near_tagged && (lead(false) >= kLeastLead || words_ >= kFewestUnnamedWords))
    return code;
  if (!by_script.empty() && by_script != kUnknownLanguage) return by_script;
  const bool is_familiar = is_near_tagged && listed_share(best) >= kLeastListedShare / 2;
  const bool is_other =
      (!by_script.empty() || is_unnamed_prose() || (is_shown && best != kEnglishList)) &&
      words_ >= (is_familiar ? kFewestWordsOfRelative : kFewestUnnamedWords);
  return std::string(is_other ? kUnknownLanguage : declared);
}

std::string name_in(const icu::Locale& language, const icu::Locale& reader) {
  icu::UnicodeString name;
  std::string text;
  return language.getDisplayLanguage(reader, name).toUTF8String(text);
}

}  // namespace

std::string recognise_language(std::string_view text, std::string_view declared) {
  // Of a sentence or two, the middle is enough as a rule.
  constexpr std::size_t kBytesOfMiddle = 100;
  const bool is_brief = text.size() > kBytesOfMiddle && text.size() <= 4 * kBytesOfMiddle;
  if ((declared.empty() || declared == "en") &&
      ((is_brief &&
        is_plainly_english(text.substr((text.size() - kBytesOfMiddle) / 2, kBytesOfMiddle))) ||
       is_plainly_english(text)))
    return "en";
  return LanguageClues(text).language(declared);
}

std::string language_code(std::string_view declaration) {
  static const auto codes = [] {
    // The codes of libraries' catalogues (ISO 639-2/B), and the two written forms of Norwegian.
    std::unordered_map<std::string, std::string> all = {
        {"ger", "de"}, {"fre", "fr"}, {"dut", "nl"}, {"cze", "cs"}, {"gre", "el"}, {"rum", "ro"},
        {"slo", "sk"}, {"chi", "zh"}, {"per", "fa"}, {"wel", "cy"}, {"baq", "eu"}, {"ice", "is"},
        {"nb", "no"},  {"nn", "no"},  {"na", ""},    {"und", ""},   {"mul", ""},   {"zxx", ""}};
    for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
      const icu::Locale locale(*code);
      all.emplace(*code, *code);
      all.emplace(locale.getISO3Language(), *code);
      all.emplace(to_lower(name_in(locale, icu::Locale::getEnglish())), *code);
    }
    for (const CommonestWords& list : kCommonestWordsOf) {
      const icu::Locale locale(std::string(list.language).c_str());
      all.emplace(to_lower(name_in(locale, locale)), list.language);
    }
    return all;
  }();
  const auto found =
      codes.find(to_lower(trim(declaration.substr(0, declaration.find_first_of("-_(")))));
  return found == codes.end() ? "" : found->second;
}

std::string language_name(const std::string& code) {
  if (code == kUnknownLanguage) return "an unknown language (und)";
  return fmt::format("{} ({})", name_in(icu::Locale(code.c_str()), icu::Locale::getEnglish()),
                     code);
}

}  // namespace pds
