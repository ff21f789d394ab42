#pragma once

#include <algorithm>

#include "base/memory.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// A Similarity with every score at hand, all 0 at first.
class ScoreMatrix final : public Similarity {
 public:
  explicit ScoreMatrix(std::size_t size) : size_(size), scores_(size * size, 0.0F) {}

  std::size_t size() const override { return size_; }
  std::span<float> row(std::size_t a) { return {scores_.data() + a * size_, size_}; }
  std::span<const float> row(std::size_t a) const { return {scores_.data() + a * size_, size_}; }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::ranges::copy(row(rows[i]), scores.data() + i * size_);
    }
  }

 private:
  std::size_t size_;
  BigVector<float> scores_;
};

}  // namespace pds
