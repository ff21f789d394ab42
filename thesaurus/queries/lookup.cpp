#include "thesaurus/queries/lookup.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "thesaurus/builder/build_plan.hpp"

namespace pds {
namespace {

/// Roughly the share of a lemma's occurrences that one of its inflected forms has.
constexpr double kInflectedShare = 0.1;
/// Likewise how often a name is meant that was typed in lower case.
constexpr double kLowerCaseShare = 0.05;
constexpr std::size_t kMostSuggestions = 3;

/// Whether each typed word, or one of its lemmas, is the word of `spelling` at its place.
bool may_spell(std::span<const std::set<std::string, std::less<>>> typed,
               std::span<const std::string_view> spelling) {
  return std::ranges::equal(typed, spelling, [](const auto& options, std::string_view word) {
    return options.contains(word);
  });
}

/// The terms with this key, but for inflection; failing that, those with these lemmas.
std::vector<WordId> terms_for(const ThesaurusIndex& index, std::string_view text) {
  const std::string key = phrase_key(text);
  if (key.find(' ') == std::string::npos) return {};
  const TermTable& table = index.terms().table();
  std::vector<std::set<std::string, std::less<>>> typed;
  for (const std::string_view word : split_words(key)) {
    typed.push_back({std::string(word)});
    for (const std::string& token : index.preprocessor().readings(word))
      typed.back().emplace(split_token(token).lemma);
  }
  std::vector<WordId> by_key;
  std::vector<WordId> by_lemmas;
  std::vector<std::string_view> lemmas;
  for (std::size_t term = 0; term < table.keys.size(); ++term) {
    const std::string_view own = table.keys[term];
    if (typed[0].contains(own.substr(0, own.find(' '))) && may_spell(typed, split_words(own)))
      by_key.push_back(table.first + term);
    lemmas.clear();
    for (const WordId word : table.tokens[term]) lemmas.push_back(index.vocabulary().lemma(word));
    std::erase(lemmas, "-");
    if (may_spell(typed, lemmas)) by_lemmas.push_back(table.first + term);
  }
  return by_key.empty() ? by_lemmas : by_key;
}

/// As it would be spelled in a token, without a tag.
std::string typed_lemma(const ThesaurusIndex& index, std::string_view word) {
  const std::vector<std::string> tokens = index.preprocessor().readings(word);
  return tokens.empty() ? "" : to_lower(split_token(tokens.front()).lemma);
}

std::string list_tokens(const ThesaurusIndex& index, std::span<const WordId> words) {
  std::string list;
  for (const WordId word : words) list += (list.empty() ? "" : ", ") + index.word(word).token();
  return list;
}

/// About the commonest of `tokens`, none of which is in the thesaurus; empty if none was seen.
std::string reason_for(const ThesaurusIndex& index, const std::vector<std::string>& tokens) {
  const RareWords rare = index.rare_words();
  std::uint64_t most = 0;
  std::string reason;
  for (const std::string& token : tokens) {
    const auto id = index.vocabulary().find(token);
    const std::uint64_t count = id ? index.vocabulary().count(*id) : rare.count(token);
    if (count <= most) continue;
    most = count;
    const std::string seen = fmt::format(
        "{} occurs {} time{}", id ? index.word(*id).token() : token, count, count == 1 ? "" : "s");
    reason = id ? "is no entry of the thesaurus: " + seen
                : fmt::format("is too rare: {}, and an entry needs {}", seen,
                              index.manifest().facts.min_count);
  }
  return reason;
}

/// The commonest lemmas among those that are fewest edits from a reading of `word`.
std::string near_spellings(const ThesaurusIndex& index, std::string_view word) {
  std::vector<std::string> forms;
  for (const std::string& token : index.preprocessor().readings(word)) {
    const std::string form = to_lower(split_token(token).lemma);
    if (std::ranges::count(forms, form) == 0) forms.push_back(form);
  }
  std::vector<std::pair<std::size_t, WordId>> near;
  for (WordId id = kFirstWord; id < index.vocabulary().size(); ++id) {
    if (!index.vocabulary().is_word(id)) continue;
    const std::string_view lemma = index.vocabulary().lemma(id);
    for (const std::string& form : forms) {
      const std::size_t most = form.size() <= 4 ? 1 : 2;
      if (lemma.size() > form.size() + most || form.size() > lemma.size() + most) continue;
      const std::size_t edits = edit_distance(form, lemma);
      if (edits <= most && (edits > 0 || index.has(id))) near.emplace_back(edits, id);
    }
  }
  std::ranges::sort(near);
  std::vector<std::string_view> lemmas;
  std::string list;
  for (const auto& [edits, id] : near) {
    const std::string_view lemma = index.vocabulary().lemma(id);
    if (lemmas.size() == kMostSuggestions || std::ranges::count(lemmas, lemma) > 0) continue;
    lemmas.push_back(lemma);
    list.append(list.empty() ? "" : ", ").append(index.word(id).lemma);
  }
  return list;
}

}  // namespace

bool is_plain_words(std::string_view pattern) {
  return !trim(pattern).starts_with('[') && pattern.find_first_of("*|") == std::string_view::npos;
}

std::string other_words(const ThesaurusIndex& index, std::string_view pattern) {
  if (!is_plain_words(pattern)) return "";
  const auto other_tags = find_readings(index, typed_lemma(index, pattern), "");
  if (!other_tags.empty()) return "; the thesaurus has " + list_tokens(index, other_tags);
  const std::string near = near_spellings(index, pattern);
  return near.empty() ? "" : "; near spellings: " + near;
}

void refuse_unknown(const ThesaurusIndex& index, std::string_view pattern, std::string_view pos) {
  std::string reason = reason_for(index, tokens_of(index, pattern, pos));
  if (reason.empty()) {
    const bool has_tag = !pos.empty() || split_token(pattern).pos != Pos::kNone;
    reason = has_tag ? "was never seen with that tag" : "was never seen in the corpus";
  }
  throw UnknownWord("'{}' {}{}", pattern, reason, other_words(index, pattern));
}

double reading_likelihood(const ThesaurusIndex& index, WordId reading, std::string_view typed) {
  const Vocabulary& vocabulary = index.vocabulary();
  const bool is_name_in_lower_case = vocabulary.pos(reading) == Pos::kPropn &&
                                     !index.terms().is_term(reading) && to_lower(typed) == typed;
  return static_cast<double>(vocabulary.count(reading)) *
         (vocabulary.lemma(reading) == typed_lemma(index, typed) ? 1 : kInflectedShare) *
         (is_name_in_lower_case ? kLowerCaseShare : 1);
}

std::vector<std::string> tokens_of(const ThesaurusIndex& index, std::string_view word,
                                   std::string_view pos) {
  std::vector<std::string> tokens = index.preprocessor().readings(word);
  std::string typed(trim(word));
  const std::size_t slash = std::min(typed.size(), typed.rfind('/'));
  std::transform(typed.begin() + slash, typed.end(), typed.begin() + slash,
                 [](char byte) { return is_lower(byte) ? byte - 'a' + 'A' : byte; });
  const auto [phrase, tag] = split_token(typed);
  for (const WordId term : terms_for(index, to_nfc(phrase))) {
    const std::string& token = index.vocabulary().token(term);
    if ((tag == Pos::kNone || tag == split_token(token).pos) &&
        std::ranges::count(tokens, token) == 0)
      tokens.push_back(token);
  }
  if (pos.empty()) return tokens;
  const Pos wanted = parse_typed_pos(pos);
  std::erase_if(tokens, [&](const auto& token) { return split_token(token).pos != wanted; });
  return tokens;
}

std::vector<WordId> find_readings(const ThesaurusIndex& index, std::string_view word,
                                  std::string_view pos) {
  std::vector<WordId> readings;
  for (const std::string& token : tokens_of(index, word, pos)) {
    const auto id = index.vocabulary().find(token);
    if (id && index.has(*id)) readings.push_back(*id);
  }
  // A whole token stands for itself alone: "saw/VERB" is not also "see/VERB".
  std::string whole(word);
  std::ranges::replace(whole, ' ', '_');
  const auto exact = index.vocabulary().find(whole);
  if (exact && split_token(word).pos != Pos::kNone && std::ranges::count(readings, *exact) > 0) {
    return {*exact};
  }
  std::ranges::stable_sort(readings, std::greater(),
                           [&](WordId id) { return reading_likelihood(index, id, word); });
  return readings;
}

std::vector<WordId> require_readings(const ThesaurusIndex& index, std::string_view word,
                                     std::string_view pos) {
  std::vector<WordId> readings = find_readings(index, word, pos);
  if (readings.empty()) refuse_unknown(index, word, pos);
  return readings;
}

void require_sense(const Word& word, std::size_t sense, std::size_t senses) {
  if (sense == 0 || sense > senses)
    throw UsageError("{} has no sense {}; its senses go from 1 to {}", word.token(), sense, senses);
}

}  // namespace pds
