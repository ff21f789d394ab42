// A user's own list of terms, and its occurrences.

#include <algorithm>
#include <set>

#include "base/io/sheet.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/remarks.hpp"
#include "corpus/terms/finding.hpp"
#include "corpus/terms/term_matcher.hpp"

namespace pds {
namespace {

struct ListedTerm {
  std::string label;
  std::string key;
};

Pos tag_of_listed(std::span<const SentenceWord> words, Pos next) {
  const Pos last = words.back().pos;
  if (last == Pos::kNone) return last;
  if (words.front().pos == Pos::kVerb &&
      (last == Pos::kAdp || last == Pos::kAdv || last == Pos::kPart))
    return Pos::kVerb;
  return is_nominal(next) && !is_nominal(last) ? Pos::kAdj : Pos::kNoun;
}

/// The key with each choice of a word or one of its lemmas, the key itself first. Only the standard
/// spelling is a choice for a word that does not inflect inside a term.
std::vector<std::string> inflected_keys(const std::string& key, const Preprocessor& preprocessor) {
  constexpr std::size_t kMostKeys = 64;
  const bool inflects = preprocessor.language().function_words().adjectives_agree;
  std::vector<std::string> keys = {""};
  for (const std::string_view word : split_words(key)) {
    std::set<std::string> others = {preprocessor.respell(word)};
    for (const std::string& token :
         inflects ? preprocessor.readings(word) : std::vector<std::string>()) {
      const auto [lemma, pos] = split_token(token);
      if (is_nominal(pos) || pos == Pos::kAdj) others.emplace(lemma);
    }
    others.erase(std::string(word));
    const std::size_t before = keys.size();
    for (const std::string& other : others) {
      for (std::size_t i = 0; i < before && keys.size() < kMostKeys; ++i)
        keys.push_back(keys[i] + other + ' ');
    }
    for (std::size_t i = 0; i < before; ++i) keys[i].append(word).push_back(' ');
  }
  for (std::string& one : keys) one.pop_back();
  return keys;
}

void warn_of_listed(std::span<const std::string> terms, std::string_view problem,
                    Observer& observer) {
  FirstFew few(5);
  for (const std::string& term : terms) few.add(term);
  if (!terms.empty())
    observer.warning(
        fmt::format("{} of the listed terms {}: {}", terms.size(), problem, few.names()));
}

/// A list from a document has them: "- red blood cell", "2. steam engine".
std::string_view without_bullet(std::string_view term) {
  const std::string_view first = term.substr(0, term.find(' '));
  const bool is_number = first.size() > 1 && is_any_of(first.back(), ".)") &&
                         first.find_first_not_of("0123456789") == first.size() - 1;
  const bool is_bullet = is_number || is_any_of(first, {"-", "*", "+", "•", "◦", "·", "–", "—"});
  return is_bullet ? trim(term.substr(first.size())) : term;
}

}  // namespace

std::vector<std::string> read_term_list(const std::filesystem::path& file) {
  const Sheet sheet(file, {"term"}, Sheet::Header::kOptional);
  std::vector<std::string> terms;
  std::set<std::string> keys;
  // Where few have one, it is part of the term: "+ strand".
  const auto bullets = std::ranges::count_if(sheet.rows(), [&](const Record& row) {
    return without_bullet(sheet.cell(row, "term")) != sheet.cell(row, "term");
  });
  for (const Record& row : sheet.rows()) {
    std::string_view term = sheet.cell(row, "term");
    if (2 * bullets >= std::ssize(sheet.rows())) term = without_bullet(term);
    if (!phrase_key(term).empty() && keys.insert(phrase_key(term)).second) terms.emplace_back(term);
  }
  if (terms.empty())
    throw Error("{}: there are no terms in it; write one on each line", file.string());
  return terms;
}

std::vector<Phrase> find_listed_terms(const Corpus& corpus, std::span<const std::string> list,
                                      const Preprocessor& preprocessor, const Runtime& runtime) {
  TermMatcher matcher(corpus.language());
  std::vector<ListedTerm> terms;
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
    std::vector<std::string> last_lemmas;
    for (const std::string& token : preprocessor.readings(term.key.substr(space + 1))) {
      if (split_token(token).pos == Pos::kNoun) last_lemmas.emplace_back(split_token(token).lemma);
    }
    for (const std::string& key : inflected_keys(term.key, preprocessor))
      matcher.add(terms.size(), key, last_lemmas);
    terms.push_back(std::move(term));
  }
  const auto propose = [&](std::span<const SentenceWord> sentence, std::vector<Proposal>& found) {
    for (const auto [term, begin, end] : matcher.find(sentence)) {
      const Pos pos = tag_of_listed(sentence.subspan(begin, end - begin), sentence[end].pos);
      found.push_back({begin, end, pos, static_cast<std::uint32_t>(term)});
    }
  };
  const auto spell = [&](std::span<const SentenceWord>, const Proposal& proposal) {
    return PhraseSpelling{terms[proposal.mark].key, terms[proposal.mark].label};
  };
  std::vector<Phrase> phrases = gather_phrases(corpus, {propose, spell}, 1, runtime);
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
