#include "corpus/terms/terms.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "corpus/spelling.hpp"

namespace pds {

std::string phrase_key(std::string_view text) {
  std::string spaced = to_lower(plain_spelling(text));
  std::ranges::replace_if(
      spaced, [](char byte) { return byte == '-' || byte == '_'; }, ' ');
  std::string key;
  for (const std::string_view word : split_words(spaced))
    key.append(key.empty() ? "" : " ").append(word);
  return key;
}

Span plain_span(std::span<const Join> joins, Position joined) {
  const auto after = std::ranges::upper_bound(joins, joined, {}, &Join::joined);
  if (after == joins.begin()) return {joined};
  const Join& last = after[-1];
  if (last.joined == joined) return last.plain;
  return {last.plain.start + last.plain.length + (joined - last.joined - 1)};
}

bool is_usual_entry(const Corpus& corpus, WordId id) {
  constexpr Pos kUsual[] = {Pos::kVerb, Pos::kNoun, Pos::kAdj, Pos::kAdv, Pos::kNone};
  const Vocabulary& vocabulary = corpus.vocabulary();
  // Names are many, and the rarer ones are answered on demand.
  constexpr std::uint64_t kTokensForUseOfName = 100'000;
  const bool is_frequent_name = vocabulary.pos(id) == Pos::kPropn &&
                                vocabulary.count(id) * kTokensForUseOfName >= corpus.word_count();
  return vocabulary.is_word(id) && vocabulary.count(id) > 0 &&
         (std::ranges::count(kUsual, vocabulary.pos(id)) > 0 || is_frequent_name ||
          (corpus.terms() != nullptr && corpus.terms()->table.is_term(id)));
}

std::vector<std::vector<WordId>> parts_of_terms(const Terms& terms) {
  const WordId first = terms.table.first;
  const auto& keys = terms.table.keys;
  std::unordered_multimap<std::string_view, WordId> by_key;
  for (WordId id = kFirstWord; id < terms.vocabulary.size(); ++id)
    by_key.emplace(id < first ? terms.vocabulary.lemma(id) : keys[id - first], id);

  std::vector<std::vector<WordId>> parts(keys.size());
  for (std::size_t term = 0; term < keys.size(); ++term) {
    const auto add = [&](std::string_view key) {
      for (auto [at, end] = by_key.equal_range(key); at != end; ++at) {
        if (at->second != first + term) parts[term].push_back(at->second);
      }
    };
    for (const WordId token : terms.table.tokens[term]) add(terms.vocabulary.lemma(token));
    const auto words = split_words(keys[term]);
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::size_t j = i; j < words.size(); ++j) add({words[i].begin(), words[j].end()});
    }
  }
  return parts;
}

}  // namespace pds
