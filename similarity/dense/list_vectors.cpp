// Each listed pair is given a cosine t to aim at, and the vectors descend the gradient of
//
//     Σ t(a, b) (t(a, b) − cos(a, b))²
//
// over those pairs. Eigenvectors would spend their dimensions on the many pairs that are unrelated.
// Here nothing pulls such a pair together, so its cosine stays near 0.

#include "similarity/dense/list_vectors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "similarity/dense/row_products.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

// Chosen on the UN debates, the State of the Union addresses and a hundredth of open-100m.
constexpr float kShareOfScore = 0.8F;
constexpr int kBlurringRounds = 2;
constexpr int kFittingRounds = 20;
constexpr float kFittingRate = 8;
/// A word with few pulls would overshoot, so they count as at least those of a full list.
constexpr float kLeastTotalPull = 20;

struct Pull {
  TargetIndex word;
  float cosine;
};

/// Falls from about 0.8 for the nearest to about 0.05 for the last of a full list.
float cosine_at(double rank) {
  return static_cast<float>(0.9 * (1 - std::log(rank + 2) / std::log(kEmbeddedNeighbors + 30.0)));
}

/// Most of a pair's cosine comes from the rank of its score among all, which keeps each list's
/// order. The rest comes from its ranks in the two lists, which give even a rare word near
/// neighbours.
std::vector<std::vector<Pull>> pulls_of(std::span<const std::vector<Neighbor>> lists) {
  const auto list_of = [&](TargetIndex word) {
    return std::span(lists[word]).first(std::min(kEmbeddedNeighbors, lists[word].size()));
  };
  std::vector<float> scores;
  for (TargetIndex a = 0; a < lists.size(); ++a) {
    for (const Neighbor& b : list_of(a)) scores.push_back(b.score);
  }
  std::ranges::sort(scores, std::greater());
  std::vector<std::vector<Pull>> pulls(lists.size());
  for (TargetIndex a = 0; a < lists.size(); ++a) {
    for (double rank = 0; const Neighbor& b : list_of(a)) {
      const auto higher =
          std::ranges::lower_bound(scores, b.score, std::greater()) - scores.begin();
      const auto theirs = list_of(b.target);
      const bool is_mutual = std::ranges::find(theirs, a, &Neighbor::target) != theirs.end();
      const float by_score =
          cosine_at(static_cast<double>(higher) / static_cast<double>(lists.size()));
      const float cosine = (1 - kShareOfScore) * cosine_at(rank++) / 2 +
                           kShareOfScore * by_score / (is_mutual ? 2.0F : 1.0F);
      pulls[a].push_back({b.target, cosine});
      pulls[b.target].push_back({a, cosine});
    }
  }
  for (std::vector<Pull>& own : pulls) {
    std::ranges::stable_sort(own, {}, &Pull::word);
    std::vector<Pull> merged;
    for (const Pull& pull : own) {
      if (merged.empty() || merged.back().word != pull.word) merged.push_back({pull.word, 0});
      merged.back().cosine += pull.cosine;
    }
    own = std::move(merged);
  }
  return pulls;
}

/// Sets the row `moved` from `own` and the rows of its `pulls`. Blurring takes the word
/// towards their mean, so that words with the same neighbours end up near, listed or not.
void move_vector(const float* own, std::span<const Pull> pulls, const DenseRows& vectors,
                 bool blurs, std::span<float> moved) {
  std::vector<const float*> others;
  float total = 0;
  for (const Pull& pull : pulls) {
    others.push_back(vectors[pull.word]);
    total += pull.cosine;
  }
  std::vector<float> factors(pulls.size());
  Prefetcher none;
  if (!blurs) dot_products({&own, 1}, others, vectors.width(), factors.data(), 0, none);
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    const float aim = pulls[i].cosine;
    factors[i] = blurs ? aim * aim * aim
                       : kFittingRate * aim * (aim - factors[i]) / std::max(total, kLeastTotalPull);
  }
  float* const row = moved.data();
  store_sums(Store::kSet, DenseSums{{&row, 1}, others, factors.data(), 0, 1}, {0, vectors.width()},
             none);
  if (blurs) scale_to_length(moved);
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += own[i];
  scale_to_length(moved);
}

}  // namespace

DenseRows vectors_of_lists(std::span<const std::vector<Neighbor>> lists, std::size_t dimensions,
                           std::uint64_t seed, const Runtime& runtime) {
  const std::vector<std::vector<Pull>> pulls = pulls_of(lists);
  DenseRows vectors(lists.size(), dimensions);
  Random random(seed);
  for (std::size_t word = 0; word < lists.size(); ++word) {
    std::generate_n(vectors[word], dimensions,
                    [&] { return static_cast<float>(random.uniform() - 0.5); });
    scale_to_length(vectors.row(word));
  }
  DenseRows moved = vectors;
  Progress progress(runtime, "fitting vectors", kBlurringRounds + kFittingRounds);
  for (int round = 0; round < kBlurringRounds + kFittingRounds; ++round, progress.advance()) {
    parallel_blocks(lists.size(), 64, runtime.threads,
                    [&](std::size_t begin, std::size_t end, int) {
                      for (std::size_t word = begin; word < end; ++word) {
                        if (pulls[word].empty()) continue;
                        move_vector(vectors[word], pulls[word], vectors, round < kBlurringRounds,
                                    moved.row(word));
                      }
                    });
    std::swap(vectors, moved);
  }
  return vectors;
}

std::uint64_t list_vector_bytes(std::size_t lists, std::size_t dimensions) {
  // A listed pair is a pull on both its words, in vectors that have room to grow.
  return lists * (2 * DenseRows::padded(dimensions) * sizeof(float) +
                  kEmbeddedNeighbors * (sizeof(float) + 3 * sizeof(Pull)));
}

}  // namespace pds
