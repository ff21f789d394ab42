#include "thesaurus/queries/pair_score.hpp"

#include <algorithm>

namespace pds {

ScoreParts score_terms(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly) {
  const ThesaurusIndex& index = thesaurus.index();
  PairScoring pair{a, b, index.file(), index.vocabulary().size()};
  for (const StoredTerm& term : index.manifest().terms) {
    const PairScorer* scorer = thesaurus.scorer(term);
    if (scorer == nullptr) {
      throw Error("{} and {} are not in each other's lists, which are all that this method stores",
                  index.vocabulary().token(a), index.vocabulary().token(b));
    }
    pair.opinions.push_back(
        {term.name, term.weighting, roughly ? scorer->estimate(a, b) : scorer->score(a, b)});
  }
  for (const Step* step : all_steps()) {
    if (step->explain != nullptr) step->explain(pair);
  }
  return std::move(pair.parts);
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
  for (const auto& [name, value] : score_terms(thesaurus, a, b, roughly)) sum += value;
  return a == b ? std::max(sum, nearest) : sum;
}

}  // namespace pds
