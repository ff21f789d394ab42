#include "corpus/languages/recognition.hpp"

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/commonest_words.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

using ClueKind = LanguageClue::Kind;

/// In prose, a language's commonest words are a tenth to a third of all.
constexpr double kLeastClueShare = 0.05;
/// So many different ones are no accident, as "de facto" and "et al." are.
constexpr std::uint64_t kFewestClues = 4;
// Prose in a language that has no list is told from a list of rare terms by having few marks.
constexpr std::uint64_t kFewestUnnamedWords = 50;
constexpr double kLeastUnfamiliarShare = 0.5;
constexpr double kMostMarksAWord = 0.4;

struct ClueIndex {
  std::unordered_map<std::string_view, LanguageClue> clues;
  /// By the number of a word: the places in kCommonestWordsOf of the lists that have it.
  std::vector<std::vector<std::size_t>> lists{1};

  ClueIndex() {
    for (const std::string_view word : split_words(kCommonestEnglish))
      clues.emplace(word, LanguageClue{ClueKind::kEnglish});
    for (std::size_t list = 0; list < std::size(kCommonestWordsOf); ++list) {
      for (const std::string_view word : split_words(kCommonestWordsOf[list].words)) {
        const LanguageClue next{ClueKind::kForeign, 0, static_cast<std::uint16_t>(lists.size())};
        const auto [entry, is_new] = clues.emplace(word, next);
        if (is_new) lists.emplace_back();
        lists[entry->second.word].push_back(list);
      }
    }
  }
};

const ClueIndex& clue_index() {
  static const ClueIndex index;
  return index;
}

bool reaches(std::uint64_t part, double share, std::uint64_t whole) {
  return static_cast<double>(part) >= share * static_cast<double>(whole);
}

}  // namespace

LanguageClue clue_of(std::string_view word, bool is_familiar) {
  const auto first = static_cast<UChar32>(first_character(word));
  if (!u_isalpha(first) || std::ranges::any_of(word, is_digit)) return {ClueKind::kNoWord};
  const auto listed = clue_index().clues.find(word);
  LanguageClue clue = listed != clue_index().clues.end()
                          ? listed->second
                          : LanguageClue{is_familiar || !u_islower(first) ? ClueKind::kNeutral
                                                                          : ClueKind::kUnfamiliar};
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(first, &status);
  const bool is_symbol = script == USCRIPT_COMMON || (script == USCRIPT_GREEK && word.size() <= 3);
  if (script != USCRIPT_LATIN && !is_symbol)
    clue = {ClueKind::kForeign, static_cast<std::uint8_t>(script), clue.word};
  return clue;
}

void ClueCounts::add(const ClueCounts& other) {
  for (std::size_t kind = 0; kind < std::size(by_kind_); ++kind)
    by_kind_[kind] += other.by_kind_[kind];
  for (const auto& [clue, count] : other.foreign_) foreign_[clue] += count;
}

std::uint64_t ClueCounts::words() const {
  return of(ClueKind::kNeutral) + of(ClueKind::kEnglish) + of(ClueKind::kUnfamiliar) +
         of(ClueKind::kForeign);
}

std::string ClueCounts::language_by_words() const {
  // Of each list: how often its words occur, and how many of them do.
  std::array<std::pair<std::uint64_t, std::uint64_t>, std::size(kCommonestWordsOf)> found{};
  std::uint64_t unfamiliar = of(ClueKind::kUnfamiliar);
  for (const auto& [clue, count] : foreign_) {
    if (clue.word == 0) unfamiliar += count;
    for (const std::size_t list : clue_index().lists[clue.word]) {
      found[list].first += count;
      ++found[list].second;
    }
  }
  const auto best = std::ranges::max_element(found);
  // A list of names may have "de", "la" and "van", but has no other foreign words in lower case.
  const bool is_sure = best->second >= kFewestClues && best->first > of(ClueKind::kEnglish) &&
                       reaches(std::min(best->first, unfamiliar), kLeastClueShare, words());
  return is_sure ? std::string(kCommonestWordsOf[best - found.begin()].language) : "";
}

std::string ClueCounts::language_by_script() const {
  std::map<std::uint8_t, std::uint64_t> by_script;
  std::uint64_t all = 0;
  for (const auto& [clue, count] : foreign_) {
    if (clue.script == 0) continue;
    by_script[clue.script] += count;
    all += count;
  }
  if (all < kFewestClues || 2 * all <= words()) return "";
  const auto script = std::ranges::max_element(by_script, {}, [](const auto& entry) {
                        return entry.second;
                      })->first;
  icu::Locale locale(
      fmt::format("und_{}", uscript_getShortName(static_cast<UScriptCode>(script))).c_str());
  UErrorCode status = U_ZERO_ERROR;
  locale.addLikelySubtags(status);
  // ICU answers "en" where it knows no language of the script.
  const std::string likeliest = locale.getLanguage();
  return likeliest.size() == 2 && likeliest != "en" ? likeliest : "und";
}

std::string ClueCounts::language() const {
  if (of(ClueKind::kForeign) > of(ClueKind::kEnglish)) {
    if (std::string code = language_by_words(); !code.empty()) return code;
    if (std::string code = language_by_script(); !code.empty()) return code;
  }
  if (of(ClueKind::kEnglish) > 0 && reaches(of(ClueKind::kEnglish), kLeastClueShare, words()))
    return "en";
  const bool is_other_prose = words() >= kFewestUnnamedWords && of(ClueKind::kNoWord) > 0 &&
                              !reaches(of(ClueKind::kNoWord), kMostMarksAWord, words()) &&
                              reaches(of(ClueKind::kUnfamiliar), kLeastUnfamiliarShare, words());
  return is_other_prose ? "und" : "";
}

void LanguageCensus::add(const ClueStretch& stretch) {
  words_ += stretch.clues.words();
  const std::string code = stretch.clues.language();
  if (code.empty()) return undecided_.add(stretch.clues);
  if (code == "en") return;
  Share& share = shares_[code];
  share.words += stretch.clues.words();
  if (std::exchange(share.last_document, stretch.document) == stretch.document) return;
  if (share.documents++ == 0)
    share.first_place = fmt::format("{}:{}", stretch.document->file, stretch.line);
}

std::vector<std::pair<std::string, LanguageCensus::Share>> LanguageCensus::other_shares() const {
  std::map<std::string, Share> all = shares_;
  if (const std::string code = undecided_.language(); !code.empty() && code != "en") {
    all[code].words += undecided_.words();
    all[code].has_more = true;
  }
  std::vector<std::pair<std::string, Share>> sorted(all.begin(), all.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& entry) { return entry.second.words; });
  return sorted;
}

std::optional<std::string> LanguageCensus::prevailing_language() const {
  const auto shares = other_shares();
  std::uint64_t others = 0;
  for (const auto& [code, share] : shares) others += share.words;
  if (2 * others <= words_ || shares.front().first == "und") return std::nullopt;
  return shares.front().first;
}

std::vector<std::string> LanguageCensus::other_languages() const {
  std::vector<std::string> lines;
  for (const auto& [code, share] : other_shares()) {
    const std::uint64_t percent = 100 * share.words / words_;
    std::string& line =
        lines.emplace_back(fmt::format("{}: {}% of the words", language_name(code),
                                       percent == 0 ? "under 1" : std::to_string(percent)));
    if (share.documents == 0) continue;
    line += fmt::format(", in {}{} document{}, first at {}", share.has_more ? "over " : "",
                        share.documents, share.documents == 1 ? "" : "s", share.first_place);
  }
  return lines;
}

std::string language_name(const std::string& code) {
  if (code == "und") return "an unknown language";
  icu::UnicodeString name;
  std::string text;
  icu::Locale(code.c_str()).getDisplayLanguage(icu::Locale::getEnglish(), name).toUTF8String(text);
  return fmt::format("{} ({})", text, code);
}

}  // namespace pds
