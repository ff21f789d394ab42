#include "similarity/similarity.hpp"

#include <algorithm>

namespace pds {

std::optional<TargetIndex> TargetSet::index_of(WordId word) const {
  const auto found = std::lower_bound(words.begin(), words.end(), word);
  if (found == words.end() || *found != word) return std::nullopt;
  return static_cast<TargetIndex>(found - words.begin());
}

TargetSet TargetSet::of_pair(const Vocabulary& vocabulary, WordId a, WordId b) {
  TargetSet targets{vocabulary.pos(a), {std::min(a, b)}};
  if (a != b) targets.words.push_back(std::max(a, b));
  return targets;
}

float score_of_pair(const Similarity& similarity) {
  const TargetIndex first = 0;
  std::vector<float> row(similarity.size());
  similarity.score_rows({&first, 1}, row);
  return row.back();
}

}  // namespace pds
