#include "similarity/stored_rows.hpp"

#include <numeric>

#include "base/budget.hpp"
#include "base/parallel.hpp"

namespace pds {
namespace {

constexpr std::size_t kRowsInTask = 32;

}  // namespace

std::unique_ptr<Similarity> with_rows_stored(std::unique_ptr<Similarity> similarity,
                                             const Runtime& runtime) {
  std::vector<TargetIndex> all(similarity->size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<bool> covered;
  for (const TargetIndex target : all) covered.push_back(similarity->covers(target));
  auto stored = std::make_unique<StoredRows>(std::move(covered));
  Progress progress(runtime, "adding up scores", all.size());
  parallel_blocks(all.size(), kRowsInTask, runtime.threads, [&](auto begin, auto end, int) {
    similarity->score_rows(std::span(all).subspan(begin, end - begin), stored->rows(begin, end));
    progress.advance(end - begin);
  });
  return stored;
}

// A band of rows at a time: each takes a few columns from every later row of the triangle.
std::unique_ptr<Similarity> readable_by_rows(SymmetricScores scores, const Runtime& runtime) {
  const std::uint64_t spare = spare_memory();
  if (scores.values().size_bytes() <= spare / 8)
    return std::make_unique<SymmetricScores>(std::move(scores));
  const std::size_t size = scores.size();
  auto stored = std::make_unique<StoredRows>(std::vector(size, true));
  const std::span<float> square = stored->rows(0, size);
  const std::size_t band = spare / 3 / (size * sizeof(float)) + 1;
  Progress progress(runtime, "unfolding the scores", size);
  for (std::size_t first = 0; first < size; first += band) {
    const std::size_t last = std::min(first + band, size);
    for (std::size_t a = first; a < last; ++a) {
      std::copy_n(&scores.at(a, 0), a + 1, &square[a * size]);
      progress.advance();
    }
    for (std::size_t begin = first; begin < size; begin += kRowsInTask) {
      for (std::size_t a = first; a < last; ++a) {
        for (std::size_t b = std::max(begin, a + 1); b < std::min(begin + kRowsInTask, size); ++b)
          square[a * size + b] = scores.at(b, a);
      }
      progress.advance(0);
    }
  }
  return stored;
}

}  // namespace pds
