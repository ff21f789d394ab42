#include "similarity/neighbors.hpp"

#include <algorithm>
#include <cmath>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "similarity/support.hpp"

namespace pds {
namespace {

constexpr std::size_t kRowsAtOnce = 32;

std::vector<Neighbor> best_of_row(const Similarity& similarity, TargetIndex word,
                                  std::span<const float> scores, std::size_t top) {
  if (!similarity.covers(word)) return {};
  std::vector<Neighbor> all;
  all.reserve(scores.size());
  for (TargetIndex other = 0; other < scores.size(); ++other) {
    if (other == word || !similarity.covers(other) || std::isinf(scores[other])) continue;
    all.push_back({other, scores[other]});
  }
  const auto last = all.begin() + static_cast<std::ptrdiff_t>(std::min(top, all.size()));
  std::partial_sort(all.begin(), last, all.end(), [](const Neighbor& a, const Neighbor& b) {
    return a.score != b.score ? a.score > b.score : a.target < b.target;
  });
  return {all.begin(), last};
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
  require_memory(runtime, "ranking the neighbours",
                 ranking_bytes(words.size(), size, top, runtime.threads), "keep fewer neighbours");
  std::vector<std::vector<Neighbor>> lists(words.size());
  const Support* support = similarity.support();
  Progress progress(runtime, "ranking neighbours", words.size());
  parallel_blocks(words.size(), kRowsAtOnce, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int /*worker*/) {
                    std::vector<float> scores((end - begin) * size);
                    similarity.score_rows(words.subspan(begin, end - begin), scores);
                    for (std::size_t i = begin; i < end; ++i) {
                      const auto row = std::span(scores).subspan((i - begin) * size, size);
                      lists[i] = best_of_row(similarity, words[i], row,
                                             support ? support->candidates_for(top) : top);
                      if (support) lists[i] = support->select(words[i], std::move(lists[i]), top);
                    }
                    progress.advance(end - begin);
                  });
  return lists;
}

}  // namespace pds
