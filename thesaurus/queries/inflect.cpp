#include "thesaurus/queries/inflect.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// What a form has after the beginning that it shares with its lemma.
std::string_view ending_of(std::string_view form, std::string_view lemma) {
  return form.substr(std::ranges::mismatch(form, lemma).in1 - form.begin());
}

std::string attested_form(const StoredThesaurus& thesaurus, WordId word, std::string_view like,
                          bool is_lemma) {
  constexpr int kOccurrences = 40;
  const std::string lemma = thesaurus.index().word(word).lemma;
  std::map<std::string, int> forms;
  int seen = 0;
  thesaurus.find({&word, 1}, [&](WordId, Span span) {
    ++forms[thesaurus.corpus()
                .quote(span.start, span.length, 0, thesaurus.index().vocabulary())
                .text.inside];
    return ++seen < kOccurrences;
  });
  const auto likeness = [&](const std::pair<const std::string, int>& entry) {
    const std::string form = to_lower(entry.first);
    const auto shared = std::mismatch(form.rbegin(), form.rend(), like.rbegin(), like.rend());
    return std::tuple(is_lemma ? 0 : shared.first - form.rbegin(),
                      ending_of(form, lemma).empty() == is_lemma, entry.second);
  };
  return forms.empty() ? lemma : std::ranges::max_element(forms, {}, likeness)->first;
}

}  // namespace

std::string inflect_like(const StoredThesaurus& thesaurus, WordId word, WordId original,
                         const WrittenSlot& sentence) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const std::string_view typed = trim(sentence.inside);
  const std::string written = to_lower(split_token(typed).lemma);
  const std::string lemma = thesaurus.index().word(word).lemma;
  const std::string original_lemma = thesaurus.index().word(original).lemma;
  const auto by_rule = thesaurus.index().preprocessor().language().inflect_like(
      lemma, vocabulary.pos(word), original_lemma, {sentence.left, written, sentence.right});
  std::string form =
      by_rule ? *by_rule : attested_form(thesaurus, word, written, written == original_lemma);
  const bool all_capitals = typed.size() > 1 && std::ranges::all_of(typed, is_upper);
  for (std::size_t i = 0; i < form.size() && (i == 0 || all_capitals); ++i) {
    if (is_upper(typed[0]) && is_lower(form[i])) form[i] = static_cast<char>(form[i] - 'a' + 'A');
  }
  return form;
}

}  // namespace pds
