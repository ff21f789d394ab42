#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/runtime.hpp"
#include "similarity/symmetric_scores.hpp"

// Scores that are kept as whole rows, in a scratch file if need be. Going through the rows in order
// then takes little memory, however many there are.
namespace pds {

/// A square of scores, which its maker fills in.
class StoredRows final : public Similarity {
 public:
  explicit StoredRows(std::vector<bool> covered)
      : covered_(std::move(covered)), scores_(size() * size()) {}

  std::size_t size() const override { return covered_.size(); }
  bool covers(TargetIndex target) const override { return covered_[target]; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::copy_n(&scores_[rows[i] * size()], size(), &scores[i * size()]);
  }
  std::span<float> rows(std::size_t begin, std::size_t end) {
    return std::span(scores_).subspan(begin * size(), (end - begin) * size());
  }

 private:
  std::vector<bool> covered_;
  BigVector<float> scores_;
};

/// Computes every row once, for a similarity that will be read several times.
std::unique_ptr<Similarity> with_rows_stored(std::unique_ptr<Similarity> similarity,
                                             const Runtime& runtime);

/// A row of a triangle lies all over it, so one that is too large to hold is unfolded.
std::unique_ptr<Similarity> readable_by_rows(SymmetricScores scores, const Runtime& runtime);

}  // namespace pds
