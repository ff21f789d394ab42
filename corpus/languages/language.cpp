#include "corpus/languages/language.hpp"

#include <unicode/brkiter.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/ures.h>
#include <unicode/utext.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/contrasts.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

bool has_unspaced_script(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0xe0) continue;  // All are past U+07FF.
    const auto c = static_cast<UChar32>(first_character(text.substr(at)));
    const int kind = u_getIntPropertyValue(c, UCHAR_LINE_BREAK);
    if (u_isalpha(c) && (kind == U_LB_IDEOGRAPHIC || kind == U_LB_COMPLEX_CONTEXT)) return true;
  }
  return false;
}

/// Calls `visit` with each stretch of the text between two of the iterator's breaks.
template <class Visit>
void for_each_stretch(icu::BreakIterator& breaks, std::string_view text, const Visit& visit) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  breaks.setText(utf8.getAlias(), status);
  for (std::int32_t begin = breaks.first(), end = 0;
       (end = breaks.next()) != icu::BreakIterator::DONE; begin = end) {
    visit(text.substr(begin, end - begin));
  }
}

struct Breaks {
  std::unique_ptr<icu::BreakIterator> words;
  std::unique_ptr<icu::BreakIterator> sentences;
  std::set<std::string, std::less<>> abbreviations;
  bool has_dotted_ordinals = false;

  /// Whether the full stop at the end of `stretch` belongs to its last word.
  bool goes_on_after(std::string_view stretch) const {
    std::string_view word = trim(stretch);
    word.remove_prefix(word.find_last_of(" (\"") + 1);
    if (!word.ends_with('.')) return false;
    const bool is_ordinal =
        word.size() <= 3 && is_digit(word[0]) && is_digit(word[word.size() - 2]);
    return (has_dotted_ordinals && is_ordinal) || abbreviations.contains(word);
  }
};

/// ICU's list for a language. Its own filter would also take the end of a word for one of these,
/// and so miss the end of "Der Mann starb."
std::set<std::string, std::less<>> listed_abbreviations(const icu::Locale& locale) {
  UErrorCode status = U_ZERO_ERROR;  // A language without a list gives a null one, of size 0.
  using Bundle = icu::LocalUResourceBundlePointer;
  const Bundle rules(ures_openDirect(U_ICUDATA_NAME "-brkitr", locale.getLanguage(), &status));
  const Bundle exceptions(ures_getByKey(rules.getAlias(), "exceptions", nullptr, &status));
  const Bundle list(ures_getByKey(exceptions.getAlias(), "SentenceBreak", nullptr, &status));
  std::set<std::string, std::less<>> words;
  for (std::int32_t i = 0; i < ures_getSize(list.getAlias()); ++i) {
    std::string entry;
    icu::ures_getUnicodeStringByIndex(list.getAlias(), i, &status).toUTF8String(entry);
    for (const std::string_view word : split_words(entry)) words.emplace(word);
  }
  return words;
}

/// An iterator has state and is slow to make, so each thread keeps its own.
const Breaks& breaks_of(const std::string& code) {
  thread_local std::map<std::string, Breaks> known;
  Breaks& breaks = known[code];
  if (breaks.words && breaks.sentences) return breaks;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale locale(code.c_str());
  if (!code.empty()) breaks.abbreviations = listed_abbreviations(locale);
  breaks.has_dotted_ordinals =
      is_any_of(locale.getLanguage(), {"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "nb",
                                       "nn", "no", "pl", "sk", "sl", "sr", "tr"});
  breaks.words.reset(icu::BreakIterator::createWordInstance(locale, status));
  breaks.sentences.reset(icu::BreakIterator::createSentenceInstance(locale, status));
  if (U_FAILURE(status) != 0)
    throw Error("ICU has no rules for word and sentence breaks: {}", u_errorName(status));
  return breaks;
}

/// ICU yields spaces as stretches too, and counts the narrow space of French "mot !" into the word.
std::string_view without_spaces(std::string_view stretch) {
  if (is_alphanumeric(stretch.front()) && is_alphanumeric(stretch.back())) return stretch;
  if (stretch == " ") return {};
  thread_local Skeleton skeleton;
  skeleton.assign(stretch);
  const std::size_t first = skeleton.text.find_first_not_of(' ');
  if (first == std::string::npos) return {};
  const std::size_t begin = skeleton.offsets[first];
  return stretch.substr(begin, skeleton.offsets[skeleton.text.find_last_not_of(' ') + 1] - begin);
}

}  // namespace

void Language::split(std::string_view text, std::vector<std::string_view>& words,
                     std::vector<std::size_t>& lengths) const {
  words.clear();
  lengths.clear();
  std::string unwrapped(text);  // To ICU a line end is the end of a sentence.
  std::ranges::replace(unwrapped, '\n', ' ');
  const Breaks& breaks = breaks_of(code());
  std::size_t before = 0;
  for_each_stretch(*breaks.sentences, unwrapped, [&](std::string_view sentence) {
    for_each_stretch(*breaks.words, sentence, [&](std::string_view stretch) {
      const std::string_view word = without_spaces(stretch);
      if (!word.empty()) words.push_back(text.substr(word.data() - unwrapped.data(), word.size()));
    });
    if (words.size() == before || breaks.goes_on_after(sentence)) return;
    lengths.push_back(words.size() - std::exchange(before, words.size()));
  });
  if (words.size() > before) lengths.push_back(words.size() - before);
}

std::vector<std::string_view> Language::words(std::string_view text) const {
  std::vector<std::string_view> words;
  std::vector<std::size_t> lengths;
  split(text, words, lengths);
  return words;
}

std::string Language::fold(std::string_view word) const {
  std::string lower;
  icu::StringByteSink<std::string> sink(&lower);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(code().c_str(), 0,
                            {word.data(), static_cast<std::int32_t>(word.size())}, sink, nullptr,
                            status);
  return lower;
}

const Tagger& Language::tagger() const {
  throw Error(
      "there is no built-in tagger for '{}'; train one with 'pds tagger train', and give it as "
      "--tagger",
      code_);
}

std::vector<std::string> Language::tokens(std::string_view form, Pos pos) const {
  return {make_token(form, pos)};
}

std::vector<std::string> Language::tokens_in_corpus(std::span<const TaggedForm> forms,
                                                    const Runtime& /*runtime*/) const {
  std::vector<std::string> chosen;
  for (const TaggedForm& word : forms) chosen.push_back(tokens(fold(word.form), word.pos).front());
  return chosen;
}

const LemmaCounts& Language::general_counts() const {
  static const LemmaCounts none;
  return none;
}

const FunctionWords& Language::function_words() const {
  return built_in_function_words(code_);
}

const Contrasts& Language::contrasts() const {
  static const Contrasts borrowed = [] {
    Contrasts contrasts = english().contrasts();
    contrasts.prompts.clear();
    return contrasts;
  }();
  const Contrasts* own = built_in_contrasts(code_);
  return own != nullptr ? *own : borrowed;
}

void split_unspaced(std::string_view letters, std::vector<std::string_view>& words) {
  if (!has_unspaced_script(letters)) return words.push_back(letters);
  for_each_stretch(*breaks_of("").words, letters, [&](std::string_view word) {
    if (word != "\n") words.push_back(word);  // A line end may follow a soft hyphen.
  });
}

}  // namespace pds
