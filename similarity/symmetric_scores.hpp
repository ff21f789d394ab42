#pragma once

#include <algorithm>
#include <cstdint>

#include "base/memory.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// A Similarity that holds each pair's score once.
class SymmetricScores final : public Similarity {
 public:
  SymmetricScores(std::size_t size, float initial) : size_(size), scores_(start(size), initial) {}
  SymmetricScores(std::size_t size, BigVector<float> values)
      : size_(size), scores_(std::move(values)) {}
  static std::uint64_t bytes_for(std::size_t size) { return start(size) * sizeof(float); }

  std::size_t size() const override { return size_; }
  /// The lower triangle, row by row.
  std::span<const float> values() const { return scores_; }
  float& at(std::size_t a, std::size_t b) {
    return scores_[start(std::max(a, b)) + std::min(a, b)];
  }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::copy_n(&scores_[start(rows[i])], rows[i] + 1, &scores[i * size_]);
    }
    // The rest of a row is a column of the triangle. Rows near each other share its cache lines.
    for (std::size_t b = 0; b < size_; ++b) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] < b) scores[i * size_ + b] = scores_[start(b) + rows[i]];
      }
    }
  }

 private:
  static std::size_t start(std::size_t row) { return row * (row + 1) / 2; }

  std::size_t size_;
  BigVector<float> scores_;
};

}  // namespace pds
