#include "similarity/neighbors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/parallel.hpp"
#include "similarity/steps/support.hpp"

namespace pds {
namespace {

constexpr std::size_t kRowsAtOnce = 32;

std::vector<Neighbor> best_of_row(const Similarity& similarity, TargetIndex word,
                                  std::span<const float> scores, std::size_t top) {
  if (top == 0 || !similarity.covers(word)) return {};
  const auto is_better = [](const Neighbor& a, const Neighbor& b) {
    return a.score != b.score ? a.score > b.score : a.target < b.target;
  };
  // Once `top` are known, only a score above the worst of them counts, and few are.
  std::vector<Neighbor> best;
  float bar = -std::numeric_limits<float>::infinity();
  for (TargetIndex other = 0; other < scores.size(); ++other) {
    if (scores[other] <= bar || other == word || std::isinf(scores[other]) ||
        !similarity.covers(other))
      continue;
    best.push_back({other, scores[other]});
    if (best.size() / 2 < top) continue;
    std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(top) - 1, is_better);
    best.resize(top);
    bar = best.back().score;
  }
  std::ranges::sort(best, is_better);
  return {best.begin(), best.begin() + static_cast<std::ptrdiff_t>(std::min(top, best.size()))};
}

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
  parallel_blocks(words.size(), kRowsAtOnce, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int /*worker*/) {
                    std::vector<float> scores((end - begin) * size);
                    similarity.score_rows(words.subspan(begin, end - begin), scores);
                    for (std::size_t i = begin; i < end; ++i) {
                      const auto row = std::span(scores).subspan((i - begin) * size, size);
                      lists[i] = best_of_row(similarity, words[i], row, candidates);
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
