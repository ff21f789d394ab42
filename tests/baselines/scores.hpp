#pragma once

#include <numeric>
#include <vector>

#include "similarity/similarity.hpp"

namespace pds::test {

inline TargetSet targets_of(const Vocabulary& vocabulary, Pos pos) {
  TargetSet targets{pos, {}};
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.pos(word) == pos) targets.words.push_back(word);
  }
  return targets;
}

/// The square matrix of scores, asked for at once.
inline std::vector<float> all_scores(const Similarity& similarity) {
  std::vector<TargetIndex> rows(similarity.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<float> scores(rows.size() * rows.size(), -9);
  similarity.score_rows(rows, scores);
  return scores;
}

inline std::vector<float> scores_row_by_row(const Similarity& similarity) {
  const std::size_t size = similarity.size();
  std::vector<float> scores(size * size);
  for (TargetIndex row = 0; row < size; ++row) {
    similarity.score_rows({&row, 1}, std::span(scores).subspan(row * size, size));
  }
  return scores;
}

}  // namespace pds::test
