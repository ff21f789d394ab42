#include "thesaurus/queries/inflect.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/english/inflector.hpp"
#include "corpus/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// What a form has after the beginning that it shares with its lemma.
std::string_view ending_of(std::string_view form, std::string_view lemma) {
  return form.substr(std::ranges::mismatch(form, lemma).in1 - form.begin());
}

std::string attested_form(const StoredCorpus& corpus, const Vocabulary& vocabulary, WordId word,
                          std::string_view like, bool is_lemma) {
  constexpr int kOccurrences = 40;
  const std::string_view lemma = vocabulary.lemma(word);
  std::map<std::string, int> forms;
  int seen = 0;
  corpus.tokens().find({&word, 1}, [&](Position at) {
    ++forms[corpus.quote(at, 1, 0, vocabulary).text.inside];
    return ++seen < kOccurrences;
  });
  const auto likeness = [&](const std::pair<const std::string, int>& entry) {
    const std::string form = to_lower(entry.first);
    const auto shared = std::mismatch(form.rbegin(), form.rend(), like.rbegin(), like.rend());
    return std::tuple(is_lemma ? 0 : shared.first - form.rbegin(),
                      ending_of(form, lemma).empty() == is_lemma, entry.second);
  };
  return forms.empty() ? std::string(lemma) : std::ranges::max_element(forms, {}, likeness)->first;
}

}  // namespace

std::string inflect_like(const StoredThesaurus& thesaurus, WordId word, WordId original,
                         const WrittenSlot& sentence) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const std::string_view typed = trim(sentence.inside);
  const std::string written = to_lower(split_token(typed).lemma);
  const Pos pos = vocabulary.pos(word);
  std::string form;
  if (thesaurus.index().preprocessor().language().is_english()) {
    const std::string before = to_lower(plain_spelling(sentence.left));
    form = inflect(vocabulary.lemma(word), pos,
                   inflection_of(written, vocabulary.lemma(original), pos, before, sentence.right));
  } else {
    form = attested_form(thesaurus.corpus(), vocabulary, word, written,
                         written == vocabulary.lemma(original));
  }
  const bool all_capitals = typed.size() > 1 && std::ranges::all_of(typed, is_upper);
  for (std::size_t i = 0; i < form.size() && (i == 0 || all_capitals); ++i) {
    if (is_upper(typed[0]) && is_lower(form[i])) form[i] = static_cast<char>(form[i] - 'a' + 'A');
  }
  return form;
}

}  // namespace pds
