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

double likelihood(const Vocabulary& vocabulary, WordId reading, std::string_view typed) {
  return static_cast<double>(vocabulary.count(reading)) *
         (vocabulary.lemma(reading) == typed ? 1 : kInflectedShare);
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
    // Names of several words are entries even where single names are not.
    const auto same_tag = [&](WordId word) {
      return word < index.terms().first() && index.vocabulary().pos(word) == split_token(token).pos;
    };
    if (!id) {
      reason = fmt::format("is too rare: {}, and --min-count was {}", seen,
                           index.manifest().facts.min_count);
    } else if (std::ranges::any_of(index.headwords(), same_tag)) {
      reason = fmt::format("is not covered: {}, but the method has no scores for it", seen);
    } else {
      reason = fmt::format(
          "is not covered: {}, but the thesaurus has no words of that tag (see 'pds build --pos')",
          seen);
    }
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
  for (const WordId id : index.headwords()) {
    const std::string_view lemma = index.vocabulary().lemma(id);
    for (const std::string& form : forms) {
      const std::size_t most = form.size() <= 4 ? 1 : 2;
      if (lemma.size() > form.size() + most || form.size() > lemma.size() + most) continue;
      const std::size_t edits = edit_distance(form, lemma);
      if (edits <= most) near.emplace_back(edits, id);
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

[[noreturn]] void refuse(const ThesaurusIndex& index, std::string_view word, std::string_view pos) {
  const std::string reason = reason_for(index, tokens_of(index, word, pos));
  const auto other_tags = find_readings(index, typed_lemma(index, word), "");
  if (!other_tags.empty()) {
    throw UnknownWord("'{}' {}; the thesaurus has {}", word,
                      reason.empty() ? "was never seen with that tag" : reason,
                      list_tokens(index, other_tags));
  }
  const auto pieces = index.preprocessor().words(split_token(word).lemma);
  if (reason.empty() && pieces.size() > 1) {
    const std::string near = near_spellings(index, word);
    if (!near.empty())
      throw UnknownWord("'{}' is no term of this thesaurus; near spellings: {}", word, near);
    std::string list;
    for (const auto piece : pieces) list.append(list.empty() ? "" : " + ").append(piece);
    throw UnknownWord(
        "'{}' is read as {}, which is no term of this thesaurus; ask for one word, or build it "
        "with this one in the list of --terms",
        word, list);
  }
  const std::string near = near_spellings(index, word);
  throw UnknownWord("'{}' {}{}", word, reason.empty() ? "was never seen in the corpus" : reason,
                    near.empty() ? "" : "; near spellings: " + near);
}

}  // namespace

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
  const std::string typed = typed_lemma(index, word);
  std::ranges::stable_sort(readings, std::greater(),
                           [&](WordId id) { return likelihood(index.vocabulary(), id, typed); });
  return readings;
}

std::vector<WordId> require_readings(const ThesaurusIndex& index, std::string_view word,
                                     std::string_view pos) {
  std::vector<WordId> readings = find_readings(index, word, pos);
  if (readings.empty()) refuse(index, word, pos);
  return readings;
}

std::vector<std::pair<WordId, WordId>> require_pairs(const ThesaurusIndex& index,
                                                     std::string_view a, std::string_view b,
                                                     std::string_view pos) {
  const Vocabulary& vocabulary = index.vocabulary();
  const std::vector<WordId> of_a = require_readings(index, a, pos);
  const std::vector<WordId> of_b = require_readings(index, b, pos);
  std::vector<std::pair<WordId, WordId>> pairs;
  for (const WordId first : of_a) {
    for (const WordId second : of_b) {
      if (vocabulary.pos(first) == vocabulary.pos(second)) pairs.emplace_back(first, second);
    }
  }
  if (pairs.empty()) {
    throw Error("only words of one part of speech are compared, and '{}' is {} while '{}' is {}", a,
                list_tokens(index, of_a), b, list_tokens(index, of_b));
  }
  const std::string typed_a = typed_lemma(index, a);
  const std::string typed_b = typed_lemma(index, b);
  std::ranges::stable_sort(pairs, std::greater(), [&](const auto& pair) {
    return likelihood(vocabulary, pair.first, typed_a) *
           likelihood(vocabulary, pair.second, typed_b);
  });
  return pairs;
}

void require_sense(const Word& word, std::size_t sense, std::size_t senses) {
  if (sense == 0 || sense > senses)
    throw UsageError("{} has no sense {}; its senses go from 1 to {}", word.token(), sense, senses);
}

}  // namespace pds
