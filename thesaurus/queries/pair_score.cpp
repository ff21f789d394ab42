#include "thesaurus/queries/pair_score.hpp"

#include <algorithm>

#include "similarity/steps/hubness.hpp"

namespace pds {

std::vector<std::pair<std::string, double>> score_terms(const StoredThesaurus& thesaurus, WordId a,
                                                        WordId b, bool roughly) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<std::pair<std::string, double>> terms;
  for (const StoredTerm& term : index.manifest().terms) {
    const PairScorer* scorer = thesaurus.scorer(terms.size());
    if (scorer == nullptr) {
      throw Error("{} and {} are not in each other's lists, which are all that this method stores",
                  index.vocabulary().token(a), index.vocabulary().token(b));
    }
    terms.emplace_back(term.name,
                       term.weighting(roughly ? scorer->estimate(a, b) : scorer->score(a, b)));
  }
  if (const CutWords& cut = index.cut_words(); !cut.levels.empty()) {
    double scratch = 0;
    for (const auto& [name, value] : std::span(terms).subspan(1)) scratch += value;
    const float gain =
        cut.gain(a, b, static_cast<float>(terms[0].second), static_cast<float>(scratch));
    if (gain != 0) terms.emplace_back("cut", gain);
  }
  if (const auto hubness = index.hubness(); !hubness.empty()) {
    terms.emplace_back("hubness", without_hubness(0, hubness[a], hubness[b]));
  }
  if (const auto shared = index.shared_neighbors(a, b)) {
    terms.emplace_back("shared", *shared);
  }
  return terms;
}

double pair_score(const StoredThesaurus& thesaurus, WordId a, WordId b, bool roughly) {
  for (const auto& [word, other] : {std::pair(a, b), std::pair(b, a)}) {
    const auto list = thesaurus.index().neighbors(word);
    const auto found = std::ranges::find(list, other, &StoredNeighbor::word);
    if (found != list.end()) return found->score;
  }
  // A word fits its own contexts, but need not do so best, and is still as like itself as any.
  const double nearest = thesaurus.index().neighbors(a).front().score;
  if (a == b && thesaurus.scorer(0) == nullptr) return nearest;
  double sum = 0;
  for (const auto& [name, value] : score_terms(thesaurus, a, b, roughly)) sum += value;
  return a == b ? std::max(sum, nearest) : sum;
}

}  // namespace pds
