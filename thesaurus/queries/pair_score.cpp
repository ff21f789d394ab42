#include "thesaurus/queries/pair_score.hpp"

#include <algorithm>
#include <cmath>

#include "methods/blend.hpp"
#include "methods/registry.hpp"
#include "similarity/rerank/hubness.hpp"

namespace pds {
namespace {

TargetSet only(const Vocabulary& vocabulary, WordId a, WordId b) {
  TargetSet targets{vocabulary.pos(a), {std::min(a, b)}};
  if (a != b) targets.words.push_back(std::max(a, b));
  return targets;
}

/// Of a method that was given `only` one pair.
float sole_score(const Similarities& similarities) {
  const TargetIndex first = 0;
  std::vector<float> row(similarities.front()->size());
  similarities.front()->score_rows({&first, 1}, row);
  return row.back();
}

float recompute(const StoredThesaurus& thesaurus, const StoredTerm& term, const TargetSet& pair) {
  const ThesaurusFacts& facts = thesaurus.index().manifest().facts;
  SettingsReader settings({});
  for (const auto& [key, value] : facts.settings) settings.give({key, {value}, {}});
  const auto blend = Blend::of(facts.method, make_method(facts.method, std::move(settings)).method);
  const auto found = std::ranges::find(blend->terms(), term.name, &Blend::Term::name);
  thesaurus.index().file().require(found != blend->terms().end(), "a term is not the method's");
  StageCache nowhere;
  return sole_score(
      found->method->compute({thesaurus.corpus(), {&pair, 1}, thesaurus.runtime(), nowhere}));
}

float term_score(const StoredThesaurus& thesaurus, const StoredTerm& term, WordId a, WordId b) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const TargetSet pair = only(vocabulary, a, b);
  switch (term.source) {
    case TermSource::kEvidence: {
      // Equation 4.
      const StoredEvidence& evidence = thesaurus.evidence(term);
      return static_cast<float>(std::sqrt(evidence.terms(thesaurus.corpus(), a, b).mean() *
                                          evidence.terms(thesaurus.corpus(), b, a).mean()));
    }
    case TermSource::kVectors:
      return sole_score(cosine_similarities(thesaurus.vectors(term), vocabulary, {&pair, 1}));
    case TermSource::kRecomputed:
      return recompute(thesaurus, term, pair);
    case TermSource::kNone:
      break;
  }
  throw Error("{} and {} are not in each other's lists, which are all that was imported",
              vocabulary.token(a), vocabulary.token(b));
}

}  // namespace

std::vector<std::pair<std::string, double>> score_terms(const StoredThesaurus& thesaurus, WordId a,
                                                        WordId b) {
  std::vector<std::pair<std::string, double>> terms;
  for (const StoredTerm& term : thesaurus.index().manifest().terms) {
    terms.emplace_back(term.name, term.weighting(term_score(thesaurus, term, a, b)));
  }
  if (const auto hubness = thesaurus.index().hubness(); !hubness.empty()) {
    terms.emplace_back("hubness", without_hubness(0, hubness[a], hubness[b]));
  }
  if (const auto shared = thesaurus.index().shared_neighbors(a, b)) {
    terms.emplace_back("shared", *shared);
  }
  return terms;
}

double pair_score(const StoredThesaurus& thesaurus, WordId a, WordId b) {
  for (const auto& [word, other] : {std::pair(a, b), std::pair(b, a)}) {
    const auto list = thesaurus.index().neighbors(word);
    const auto found = std::ranges::find(list, other, &StoredNeighbor::word);
    if (found != list.end()) return found->score;
  }
  double sum = 0;
  for (const auto& [name, value] : score_terms(thesaurus, a, b)) sum += value;
  return sum;
}

}  // namespace pds
