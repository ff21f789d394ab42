#include "similarity/steps/step.hpp"

#include "similarity/stored_rows.hpp"

namespace pds {

void Rescored::score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const {
  plain_->score_rows(rows, scores);
  for (std::size_t i = 0; i < rows.size(); ++i)
    change_(rows[i], scores.subspan(i * size(), size()));
}

// Every row will be read again for the lists. So a sum of several opinions is computed once and
// kept, unless its rows would take gigabytes, and more than the corpus.
std::vector<std::vector<Neighbor>> Scoring::nearest(std::size_t top) {
  const std::uint64_t most_pairs = std::max<std::uint64_t>(400'000'000, corpus.word_count());
  if (!are_rows_stored && opinions.size() > 1 && targets.size() * targets.size() <= most_pairs) {
    scores = with_rows_stored(std::move(scores), runtime);
    are_rows_stored = true;
  }
  return nearest_neighbors(*scores, top, runtime);
}

void Scoring::rescore(Rescored::Change change) {
  scores = std::make_unique<Rescored>(std::move(scores), std::move(change));
}

}  // namespace pds
