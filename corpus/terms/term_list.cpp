// A user's own list of terms, and its occurrences.

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/io/sheet.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/terms/finding.hpp"
#include "corpus/terms/sentence_words.hpp"

namespace pds {
namespace {

struct ListedTerm {
  std::string label;
  std::string key;
  /// The lemmas that its last word may have.
  std::vector<std::string> last_lemmas;
};

/// The first letters and digits, or else the first byte: no tokeniser parts those.
std::string start_of_word(std::string_view word) {
  const auto end = std::ranges::find_if(
      word, [](char byte) { return is_ascii(byte) && !is_alphanumeric(byte); });
  return std::string(word.substr(0, std::max<std::ptrdiff_t>(1, end - word.begin())));
}

std::string lemma_of_word(const SentenceWord& word, const Language& language) {
  if (word.lemma != kRareLemma) return std::string(word.lemma);
  return std::string(split_token(language.tokens(word.form, word.pos).front()).lemma);
}

/// Where an occurrence of the term from `begin` on ends; 0 if there is none. Hyphens do not count,
/// and each word of the text may be an inflection of the listed one. A token may be several of the
/// key's words ("non-coding"), or a part of one ("Broca", "'s").
std::size_t end_of_listed(const ListedTerm& term, std::span<const SentenceWord> sentence,
                          std::size_t begin, const Language& language) {
  std::string_view rest = term.key;
  const auto take_words = [&](std::string_view words) {
    if (!rest.starts_with(words) || (rest.size() > words.size() && rest[words.size()] != ' '))
      return false;
    rest.remove_prefix(std::min(rest.size(), words.size() + 1));
    return true;
  };
  for (std::size_t at = begin; sentence[at].id != kSentenceEnd; ++at) {
    if (at > begin && sentence[at].form == "-" && sentence[at].glued) continue;
    const std::string form = phrase_key(sentence[at].form);
    const std::string lemma = phrase_key(lemma_of_word(sentence[at], language));
    if (form.empty()) return 0;
    if (rest.find(' ') == std::string_view::npos && std::ranges::count(term.last_lemmas, lemma) > 0)
      return at + 1;
    if (take_words(form) || take_words(lemma)) {
      if (rest.empty()) return at + 1;
    } else if (rest.starts_with(form) && sentence[at + 1].glued && sentence[at + 1].form != "-") {
      rest.remove_prefix(form.size());
    } else {
      return 0;
    }
  }
  return 0;
}

Pos tag_of_listed(std::span<const SentenceWord> words, Pos next) {
  const Pos last = words.back().pos;
  if (last == Pos::kNone) return last;
  if (words.front().pos == Pos::kVerb &&
      (last == Pos::kAdp || last == Pos::kAdv || last == Pos::kPart))
    return Pos::kVerb;
  return is_nominal(next) && !is_nominal(last) ? Pos::kAdj : Pos::kNoun;
}

void warn_of_listed(std::span<const std::string> terms, std::string_view problem,
                    Observer& observer) {
  constexpr std::size_t kNamed = 5;
  std::string names;
  for (const std::string& term : terms.first(std::min(kNamed, terms.size())))
    names += (names.empty() ? "" : ", ") + term;
  if (!terms.empty())
    observer.warning(fmt::format("{} of the listed terms {}: {}{}", terms.size(), problem, names,
                                 terms.size() > kNamed ? ", …" : ""));
}

}  // namespace

std::vector<std::string> read_term_list(const std::filesystem::path& file) {
  const Sheet sheet(file, {"term"}, Sheet::Header::kOptional);
  std::vector<std::string> terms;
  std::set<std::string> keys;
  for (const Record& row : sheet.rows()) {
    const std::string_view term = sheet.cell(row, "term");
    if (!phrase_key(term).empty() && keys.insert(phrase_key(term)).second) terms.emplace_back(term);
  }
  if (terms.empty())
    throw Error("{}: there are no terms in it; write one on each line", file.string());
  return terms;
}

std::vector<Phrase> find_listed_terms(const Corpus& corpus, std::span<const std::string> list,
                                      const Preprocessor& preprocessor, const Runtime& runtime) {
  std::unordered_multimap<std::string, ListedTerm> by_start;
  std::vector<std::string> rare;
  std::vector<std::string> absent;
  for (const std::string& typed : list) {
    ListedTerm term{to_lower(typed), phrase_key(typed)};
    // The tokeniser may keep a hyphen inside a word.
    const bool is_word = std::ranges::any_of(preprocessor.readings(typed), [&](const auto& token) {
      return corpus.vocabulary().find(token).has_value();
    });
    const std::size_t space = term.key.rfind(' ');
    if (!is_word) (space == std::string::npos ? rare : absent).push_back(typed);
    if (space == std::string::npos) continue;
    for (const std::string& token : preprocessor.readings(term.key.substr(space + 1))) {
      if (split_token(token).pos == Pos::kNoun)
        term.last_lemmas.emplace_back(split_token(token).lemma);
    }
    by_start.emplace(start_of_word(term.key), term);
  }
  const auto propose = [&](std::span<const SentenceWord> sentence, std::vector<Proposal>& found) {
    for (std::size_t begin = 1; begin + 1 < sentence.size(); ++begin) {
      const SentenceWord& word = sentence[begin];
      for (const std::string& start : std::set{
               start_of_word(word.form), start_of_word(lemma_of_word(word, corpus.language()))}) {
        for (auto [entry, last] = by_start.equal_range(start); entry != last; ++entry) {
          const std::size_t end = end_of_listed(entry->second, sentence, begin, corpus.language());
          if (end <= begin + 1) continue;
          found.push_back({begin, end, entry->second.key, entry->second.label,
                           tag_of_listed(sentence.subspan(begin, end - begin), sentence[end].pos)});
        }
      }
    }
  };
  std::vector<Phrase> phrases = gather_phrases(corpus, propose, 1, runtime);
  std::erase_if(absent, [&](const std::string& typed) {
    return std::ranges::binary_search(phrases, phrase_key(typed), {}, &Phrase::key);
  });
  // A list may have both the singular and the plural, which are one term.
  std::set<std::vector<Span>> seen;
  std::erase_if(phrases,
                [&](const Phrase& phrase) { return !seen.insert(phrase.occurrences).second; });
  warn_of_listed(absent, "do not occur", *runtime.observer);
  warn_of_listed(rare, "are single words that do not occur, or less often than --min-count",
                 *runtime.observer);
  return phrases;
}

}  // namespace pds
