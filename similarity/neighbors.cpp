#include "similarity/neighbors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "similarity/steps/support.hpp"

namespace pds {
namespace {

constexpr std::size_t kRowsAtOnce = 32;
constexpr float kLeftOut = -std::numeric_limits<float>::infinity();

/// Rises as the score falls.
std::uint32_t falling_key(float score) {
  const auto bits = std::bit_cast<std::int32_t>(score + 0.0F);  // The sum turns -0 into 0.
  return bits ^ (~bits >> 31 & INT32_MAX);
}

/// From the highest score; equal ones keep their order. A radix sort, since comparing would guess
/// every other branch wrong.
void sort_by_falling_score(std::vector<Neighbor>& list, std::vector<Neighbor>& spare) {
  std::array<std::array<std::uint32_t, 256>, 4> starts{};
  for (const Neighbor& one : list) {
#pragma GCC unroll 4
    for (int byte = 0; byte < 4; ++byte) ++starts[byte][falling_key(one.score) >> 8 * byte & 255];
  }
  spare.resize(list.size());
  for (int byte = 0; byte < 4; ++byte) {
    std::exclusive_scan(starts[byte].begin(), starts[byte].end(), starts[byte].begin(), 0U);
    for (const Neighbor& one : list)
      spare[starts[byte][falling_key(one.score) >> 8 * byte & 255]++] = one;
    list.swap(spare);
  }
}

/// One thread's working space for choosing the best of a row.
class RowRanker {
 public:
  explicit RowRanker(std::size_t top) : top_(top) {}

  /// Scores of minus infinity are left out. Of equal scores the lower target comes first.
  std::vector<Neighbor> best_of(std::span<const float> scores) {
    const float bar = bar_of(scores);
    places_.resize(scores.size());
    std::size_t count = 0;
    for (TargetIndex other = 0; other < scores.size(); ++other) {
      places_[count] = other;
      count += scores[other] > bar ? 1 : 0;
    }
    // Most of a sparse row is tied, and only the first of those count.
    for (TargetIndex other = 0; other < scores.size() && count < top_; ++other) {
      if (scores[other] == bar) places_[count++] = other;
    }
    list_.resize(count);
    for (std::size_t i = 0; i < count; ++i) list_[i] = {places_[i], scores[places_[i]]};
    sort_by_falling_score(list_, spare_);
    return {list_.begin(), list_.begin() + static_cast<std::ptrdiff_t>(std::min(top_, count))};
  }

 private:
  /// The highest scores of some hands, in a SIMD register.
  using Hands [[gnu::vector_size(16)]] = float;
  static constexpr std::size_t kLanes = 4;

  /// A finite score that the best all reach, and few others. The row is dealt into twice as
  /// many hands as are wanted, and the bar is raised while enough hands have a score as high.
  float bar_of(std::span<const float> scores) {
    constexpr float kLowest = std::numeric_limits<float>::lowest();
    constexpr int kHalvings = 10;
    if (scores.size() / 2 < top_) return kLowest;
    hands_.assign((top_ + 1) / 2, Hands{} + kLowest);
    for (std::size_t at = 0, i = 0; at + kLanes <= scores.size(); at += kLanes) {
      Hands dealt;
      std::memcpy(&dealt, &scores[at], sizeof(dealt));
      hands_[i] = hands_[i] > dealt ? hands_[i] : dealt;
      i = i + 1 == hands_.size() ? 0 : i + 1;
    }
    float low = std::numeric_limits<float>::max();
    float high = kLowest;
    for (const Hands& some : hands_) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        low = std::min(low, some[lane]);
        high = std::max(high, some[lane]);
      }
    }
    for (int halving = 0; halving < kHalvings; ++halving) {
      const float middle = low / 2 + high / 2;
      decltype(Hands{} > 0) reached{};
      for (const Hands& some : hands_) reached -= some >= middle;
      const int count = reached[0] + reached[1] + reached[2] + reached[3];
      (std::cmp_greater_equal(count, top_) ? low : high) = middle;
    }
    return low;
  }

  std::size_t top_;
  std::vector<Hands> hands_;
  std::vector<TargetIndex> places_;
  std::vector<Neighbor> list_;
  std::vector<Neighbor> spare_;
};

}  // namespace

std::uint64_t ranking_bytes(std::size_t words, std::size_t targets, std::size_t top, int threads) {
  // A sum of similarities holds a few blocks of rows at once.
  return words * (std::min(top, targets) * sizeof(Neighbor) + 64) +
         4 * kRowsAtOnce * targets * sizeof(float) * threads;
}

std::vector<std::vector<Neighbor>> nearest_neighbors(const Similarity& similarity,
                                                     std::span<const TargetIndex> words,
                                                     std::size_t top, const Runtime& runtime) {
  const std::size_t size = similarity.size();
  const Support* support = similarity.support();
  const std::size_t candidates = support ? support->candidates_for(top) : top;
  std::vector<std::vector<Neighbor>> lists(words.size());
  Progress progress(runtime, "ranking neighbours", words.size());
  std::vector<TargetIndex> uncovered;
  for (TargetIndex target = 0; target < size; ++target) {
    if (!similarity.covers(target)) uncovered.push_back(target);
  }
  parallel_blocks(words.size(), kRowsAtOnce, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int /*worker*/) {
                    std::vector<float> scores((end - begin) * size);
                    similarity.score_rows(words.subspan(begin, end - begin), scores);
                    RowRanker ranker(candidates);
                    for (std::size_t i = begin; i < end; ++i) {
                      if (candidates == 0 || !similarity.covers(words[i])) continue;
                      const auto row = std::span(scores).subspan((i - begin) * size, size);
                      row[words[i]] = kLeftOut;
                      for (const TargetIndex target : uncovered) row[target] = kLeftOut;
                      lists[i] = ranker.best_of(row);
                    }
                    progress.advance(end - begin);
                  });
  if (support) support->select(words, lists, top, runtime);
  return lists;
}

std::vector<std::vector<Neighbor>> nearest_neighbors(const Similarity& similarity, std::size_t top,
                                                     const Runtime& runtime) {
  std::vector<TargetIndex> all(similarity.size());
  std::iota(all.begin(), all.end(), 0);
  return nearest_neighbors(similarity, all, top, runtime);
}

}  // namespace pds
