// A user's own list of terms, and its occurrences.

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/io/sheet.hpp"
#include "base/text.hpp"
#include "corpus/english/lemmatizer.hpp"
#include "corpus/terms/finding.hpp"
#include "corpus/terms/sentence_words.hpp"

namespace pds {
namespace {

struct ListedTerm {
  std::string label;
  /// Those of its key, with the lemmas that the last may have.
  std::vector<std::string> words;
  std::vector<std::string> last_lemmas;
};

/// Where an occurrence of the term from `begin` on ends; 0 if there is none. Hyphens do not count,
/// and each word of the text may be an inflection of the listed one.
std::size_t end_of_listed(const ListedTerm& term, std::span<const SentenceWord> sentence,
                          std::size_t begin) {
  std::size_t at = begin;
  for (const std::string& word : term.words) {
    if (at > begin && sentence[at].form == "-" && sentence[at].glued) ++at;
    const SentenceWord& first = sentence[at];
    if (first.id == kSentenceEnd) return 0;
    const std::string lemma =
        first.lemma == kRareLemma ? lemmatize(first.form, first.pos) : std::string(first.lemma);
    std::string written = sentence[at++].form;
    // The tokeniser parts "Broca's".
    while (written.size() < word.size() && word.starts_with(written) && sentence[at].glued &&
           sentence[at].form != "-")
      written += sentence[at++].form;
    if (written != word && lemma != word &&
        (&word != &term.words.back() || std::ranges::count(term.last_lemmas, lemma) == 0))
      return 0;
  }
  return at;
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
  // By what their first word has before any apostrophe.
  std::unordered_multimap<std::string, ListedTerm> by_start;
  std::vector<std::string> rare;
  std::vector<std::string> absent;
  for (const std::string& typed : list) {
    const std::string key = phrase_key(typed);
    const auto words = split_words(key);
    const std::vector<std::string> readings =
        preprocessor.readings(words.size() == 1 ? typed : words.back());
    if (words.size() == 1) {
      if (std::ranges::none_of(readings, [&](const auto& token) {
            return corpus.vocabulary().find(token).has_value();
          }))
        rare.push_back(typed);
      continue;
    }
    ListedTerm term{to_lower(typed), {words.begin(), words.end()}};
    for (const std::string& token : readings) {
      if (split_token(token).pos == Pos::kNoun)
        term.last_lemmas.emplace_back(split_token(token).lemma);
    }
    by_start.emplace(words[0].substr(0, words[0].find('\'', 1)), std::move(term));
    absent.push_back(typed);
  }
  const auto propose = [&](std::span<const SentenceWord> sentence, std::vector<Proposal>& found) {
    for (std::size_t begin = 1; begin + 1 < sentence.size(); ++begin) {
      for (const std::string& start :
           std::set{sentence[begin].form, std::string(sentence[begin].lemma)}) {
        for (auto [entry, last] = by_start.equal_range(start); entry != last; ++entry) {
          const std::size_t end = end_of_listed(entry->second, sentence, begin);
          if (end == 0) continue;
          found.push_back({begin, end, phrase_key(entry->second.label), entry->second.label,
                           tag_of_listed(sentence.subspan(begin, end - begin), sentence[end].pos)});
        }
      }
    }
  };
  std::vector<Phrase> phrases = gather_phrases(corpus, propose, 1, runtime);
  std::erase_if(absent, [&](const std::string& typed) {
    return std::ranges::binary_search(phrases, phrase_key(typed), {}, &Phrase::key);
  });
  warn_of_listed(absent, "do not occur", *runtime.observer);
  warn_of_listed(rare, "are single words that do not occur, or less often than --min-count",
                 *runtime.observer);
  return phrases;
}

}  // namespace pds
