#include "similarity/on_demand/kinship.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/text.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {
namespace {

/// No term has more words, unless it is from a user's list.
constexpr std::size_t kMostWordsOfKin = 6;

/// Each run of the words of a key, the whole included.
std::vector<std::string_view> runs_of_words(std::string_view key) {
  const std::vector<std::string_view> words = split_words(key);
  std::vector<std::string_view> runs = {key};
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < std::min(words.size(), first + kMostWordsOfKin); ++last)
      runs.emplace_back(words[first].begin(), words[last].end());
  }
  return runs;
}

/// The words with '_' between them, but for a hyphen. Only the last is a lemma, unless `all` are.
std::string spelt_as_term(const Lexicon& lexicon, std::span<const TokenId> tokens, bool all) {
  std::string text;
  for (const TokenId& id : tokens) {
    const Lexicon::Token& token = lexicon.tokens()[id];
    const std::string_view word =
        all || &id == &tokens.back() ? lexicon.lemma_text(token.lemma) : lexicon.text(token.folded);
    if (!text.empty() && !text.ends_with('-') && word != "-") text += '_';
    text += word;
  }
  return text;
}

}  // namespace

void GroupSpelling::add(std::string_view spelling) {
  const auto [key, is_new] = wholes_.insert(phrase_key(spelling));
  if (!is_new) return;
  for (const std::string_view run : runs_of_words(*key)) parts_.emplace(run);
}

GroupSpelling::GroupSpelling(std::string_view lemma) : usual_(lemma) {
  add(lemma);
}

GroupSpelling::GroupSpelling(const TokenPages& tokens, std::span<const Span> sample) {
  // Of a longer match, the end tells enough.
  constexpr std::uint32_t kMostTokensSpelt = 12;
  std::map<std::vector<TokenId>, std::size_t> matches;
  for (const Span span : sample) {
    std::vector<TokenId> match(std::min(span.length, kMostTokensSpelt));
    const Position end = span.start + span.length;
    tokens.read(end - static_cast<Position>(match.size()), end, match.data());
    ++matches[std::move(match)];
  }
  const Lexicon& lexicon = tokens.lexicon();
  std::map<std::string, std::size_t> spellings;
  for (const auto& [match, count] : matches) {
    const std::string by_head = spelt_as_term(lexicon, match, false);
    const std::string by_lemmas = spelt_as_term(lexicon, match, true);
    const bool is_phrasal = lexicon.lemma_of(match.front()).pos == Pos::kVerb &&
                            !is_nominal(lexicon.lemma_of(match.back()).pos);
    spellings[is_phrasal ? by_lemmas : by_head] += count;
    add(by_head);
    add(by_lemmas);
  }
  const auto most =
      std::ranges::max_element(spellings, {}, &decltype(spellings)::value_type::second);
  if (most != spellings.end() && 3 * most->second >= sample.size()) usual_ = most->first;
}

Kinship GroupSpelling::kinship(std::string_view lemma) const {
  const std::string key = phrase_key(lemma);
  if (std::ranges::any_of(runs_of_words(key), [&](auto run) { return wholes_.contains(run); }))
    return Kinship::kItself;
  return parts_.contains(key) ? Kinship::kPart : Kinship::kNone;
}

}  // namespace pds
