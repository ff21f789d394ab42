#include "thesaurus/queries/synonyms/pairs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "corpus/terms/variants.hpp"
#include "thesaurus/queries/synonyms/review.hpp"
#include "thesaurus/queries/synonyms/search_forms.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"

namespace pds {
namespace {

ScoredWord certain_synonym(Word word, const char* relation) {
  return {.word = std::move(word), .confidence = kStatedConfidence, .relation = relation};
}

void add_stated_pairs(const StoredThesaurus& thesaurus, std::vector<SynonymPair>& pairs) {
  for (const auto& [first, second, kind] : stated_pairs(thesaurus).pairs) {
    // An engine has no letter case to tell "PH" from "pH".
    if (kind == StatedKind::kRareAbbreviation) continue;
    pairs.push_back({.word = word_of_name(thesaurus, first),
                     .synonym = certain_synonym(word_of_name(thesaurus, second), "stated"),
                     .shown = first.span});
  }
}

/// Each entry with its rarer spellings, however rare: "tumor" and "tumour", "health care" and
/// "healthcare".
void add_spellings(const StoredThesaurus& thesaurus, std::vector<SynonymPair>& pairs) {
  const ThesaurusIndex& index = thesaurus.index();
  const auto key_of = [&](const Word& word) {
    return std::pair(variant_key(word.lemma, index.preprocessor().language()), word.pos);
  };
  std::map<std::pair<std::string, std::string>, WordId> commonest;
  const auto offer = [&](Word spelled) {
    const auto found = commonest.find(key_of(spelled));
    if (found == commonest.end()) return;
    Word word = index.word(found->second);
    if (phrase_key(word.lemma) == phrase_key(spelled.lemma)) return;
    pairs.push_back({std::move(word), certain_synonym(std::move(spelled), "similar")});
    thesaurus.find(std::array{found->second}, [&](WordId, Span span) {
      pairs.back().shown = span;
      return false;
    });
  };
  for (const WordId id : index.headwords_by_count()) {
    if (!commonest.try_emplace(key_of(index.word(id)), id).second) offer(index.word(id));
  }
  const Lexicon& lexicon = thesaurus.corpus().tokens().lexicon();
  for (auto id = static_cast<LemmaId>(index.terms().first()); id < lexicon.lemmas().size(); ++id) {
    const Lexicon::Lemma& rare = lexicon.lemmas()[id];
    offer({std::string(lexicon.text(rare.text)), std::string(pos_name(rare.pos)), rare.count});
  }
}

}  // namespace

void check_confidence(double least) {
  if (!(least > 0 && least <= 1))
    throw UsageError("--min-confidence must be above 0 and at most 1, not {}", least);
}

std::vector<SynonymPair> synonym_pairs(const StoredThesaurus& thesaurus, double min_confidence) {
  const ThesaurusIndex& index = thesaurus.index();
  check_confidence(min_confidence);
  if (!index.has_confidences()) {
    throw Error("synonyms need the confidence of neighbours, which this thesaurus lacks: {}",
                index.why_no_confidence());
  }
  const SearchForms& forms = SearchForms::of(thesaurus);
  std::vector<SynonymPair> pairs;
  if (kStatedConfidence >= min_confidence) {
    add_stated_pairs(thesaurus, pairs);
    add_spellings(thesaurus, pairs);
  }
  std::set<LemmaPair> excluded;
  for (const WordId word : index.headwords_by_count()) {
    const auto neighbors = index.related(word);
    const auto marks = index.confidences(word);
    for (std::size_t place = 0; place < neighbors.size(); ++place) {
      const WordId other = neighbors[place].word;
      if (marks[place] == kOppositeMark) {
        excluded.emplace(index.vocabulary().lemma(word), index.vocabulary().lemma(other));
      } else if (marks[place] / double{kConfidenceSteps} >= min_confidence &&
                 !forms.has_number(index.word(word)) && !forms.has_number(index.word(other))) {
        pairs.push_back({index.word(word), index.neighbor(word, place), word, other});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const SynonymPair& pair) { return pair.synonym.confidence; });
  std::erase_if(pairs, [&](const SynonymPair& pair) {
    return forms.forms(pair.word).empty() || forms.forms(pair.synonym.word).empty() ||
           !excluded.emplace(pair.word.lemma, pair.synonym.word.lemma).second;
  });
  return pairs;
}

}  // namespace pds
