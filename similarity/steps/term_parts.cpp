#include "similarity/steps/term_parts.hpp"

#include <algorithm>
#include <limits>

#include "similarity/steps/step.hpp"

namespace pds {
namespace {

/// A part earns its place among so many nearest, or among the nearest hundredth if that is fewer.
constexpr std::size_t kNearestForPart = 10;
constexpr std::size_t kTargetsForEachNearest = 100;

void bar_term_parts(Scoring& scoring) {
  if (scoring.corpus.terms() == nullptr) return;
  const auto found = std::ranges::find(scoring.opinions, false, &Opinion::reads_words);
  const Similarity* by_contexts = found == scoring.opinions.end() ? nullptr : found->scores.get();
  scoring.rescore([barred = parts_to_bar(scoring.targets, *scoring.corpus.terms(), by_contexts,
                                         scoring.runtime)](TargetIndex a, std::span<float> row) {
    for (const TargetIndex b : barred[a]) row[b] = -std::numeric_limits<float>::infinity();
  });
}

}  // namespace

BarredNeighbors parts_to_bar(const TargetSet& targets, const Terms& terms,
                             const Similarity* by_contexts, const Runtime& runtime) {
  std::vector<TargetIndex> wholes;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    if (terms.table.is_term(targets.words[target])) wholes.push_back(target);
  }
  std::vector<std::vector<Neighbor>> nearest(wholes.size());
  const std::size_t top = std::min(kNearestForPart, targets.size() / kTargetsForEachNearest);
  if (by_contexts != nullptr && top > 0)
    nearest = nearest_neighbors(*by_contexts, wholes, top, runtime);

  const std::vector<std::vector<WordId>> parts = parts_of_terms(terms);
  BarredNeighbors barred(targets.size());
  for (std::size_t i = 0; i < wholes.size(); ++i) {
    for (const WordId word : parts[targets.words[wholes[i]] - terms.table.first]) {
      const auto part = targets.index_of(word);
      if (!part) continue;
      barred[*part].push_back(wholes[i]);
      if (std::ranges::count(nearest[i], *part, &Neighbor::target) == 0)
        barred[wholes[i]].push_back(*part);
    }
  }
  return barred;
}

extern const Step kTermPartsStep{"parts",
                                 [](SettingsReader&) { return Step::Apply(bar_term_parts); }};

}  // namespace pds
