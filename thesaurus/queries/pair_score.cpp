#include "thesaurus/queries/pair_score.hpp"

#include <algorithm>

#include "thesaurus/store/upgrade.hpp"

namespace pds {

PairScoring scored_pair(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly) {
  const ThesaurusIndex& index = thesaurus.index();
  PairScoring pair{a, b, index.file(), index.vocabulary().size()};
  for (const StoredTerm& term : index.manifest().terms) {
    const PairScorer* scorer = thesaurus.scorer(term);
    if (scorer == nullptr) {
      throw Error("{} and {} are not in each other's lists, which are all that this method stores",
                  index.vocabulary().token(a), index.vocabulary().token(b));
    }
    PairScoring::Opinion opinion{term.name, term.weighting,
                                 roughly ? scorer->estimate(a, b) : scorer->score(a, b)};
    if (term.is_outside) {
      pair.outside = std::move(opinion);
    } else {
      pair.opinions.push_back(std::move(opinion));
    }
  }
  for (const Step* step : all_steps()) {
    if (step->explain != nullptr) step->explain(pair);
  }
  add_cut_words(pair);
  return pair;
}

double pair_score(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly) {
  for (const auto& [word, other] : {std::pair(a, b), std::pair(b, a)}) {
    const auto list = thesaurus.index().neighbors(word);
    const auto found = std::ranges::find(list, other, &StoredNeighbor::word);
    if (found != list.end()) return found->score;
  }
  // A word fits its own contexts, but need not do so best, and is still as like itself as any.
  const double nearest = thesaurus.index().neighbors(a).front().score;
  if (a == b && thesaurus.scorer(thesaurus.index().manifest().terms.front()) == nullptr)
    return nearest;
  double sum = 0;
  for (const auto& [name, value] : scored_pair(thesaurus, a, b, roughly).parts) sum += value;
  return a == b ? std::max(sum, nearest) : sum;
}

}  // namespace pds
