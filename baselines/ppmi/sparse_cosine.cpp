#include "baselines/ppmi/sparse_cosine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "similarity/dense/dense_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "baselines/ppmi/sparse_cosine.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pds::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kEntriesAhead = 256;

/// sums[t] += the sum of value * block[index] over tile[t]. Rows are DenseRows::kPadding wide.
void multiply_tile(const SparseRows& tile, const float* block, float* sums) {
  constexpr std::size_t kWidth = DenseRows::kPadding;
  constexpr hn::CappedTag<float, kWidth> d;
  constexpr std::size_t kLanes = hn::MaxLanes(d);
  constexpr std::size_t kVectors = kWidth / kLanes;
  using Vector = hn::Vec<decltype(d)>;
  const auto add = [&](const SparseEntry& entry, Vector* sum) HWY_ATTR {
    const float* const row = block + entry.index * kWidth;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) {
      sum[v] = hn::MulAdd(hn::Set(d, entry.value), hn::Load(d, row + v * kLanes), sum[v]);
    }
  };
  for (std::size_t target = 0; target < tile.size(); ++target, sums += kWidth) {
    // Two chains of additions, since one would wait for its own results.
    Vector even[kVectors];
    Vector odd[kVectors];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) even[v] = odd[v] = hn::Zero(d);
    SparseRow entries = tile[target];
    for (; entries.size() > 1; entries = entries.subspan(2)) {
      __builtin_prefetch(entries.data() + kEntriesAhead);
      add(entries[0], even);
      add(entries[1], odd);
    }
    if (!entries.empty()) add(entries[0], even);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) {
      const Vector before = hn::Load(d, sums + v * kLanes);
      hn::Store(hn::Add(before, hn::Add(even[v], odd[v])), d, sums + v * kLanes);
    }
  }
}

}  // namespace
}  // namespace pds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pds {
namespace {

HWY_EXPORT(multiply_tile);

/// Rows that are scored together, one in each SIMD lane.
constexpr std::size_t kBlockRows = DenseRows::kPadding;
/// Common features that are multiplied at once: a block's weights for them fit a first-level cache.
constexpr std::size_t kTileFeatures = 224;
/// From one target in this many, a feature is cheaper in SIMD than through its list.
constexpr std::size_t kCommonShare = 16;

std::vector<SparseRow> all_columns(const std::vector<FeatureColumns>& parts,
                                   SparseRows FeatureColumns::*kind) {
  std::vector<SparseRow> columns;
  for (const FeatureColumns& part : parts) {
    for (std::size_t i = 0; i < (part.*kind).size(); ++i) columns.push_back((part.*kind)[i]);
  }
  return columns;
}

/// A rare feature is followed to the few other targets that have it. For the common ones, a block
/// of rows is spread into a dense table, and every target's entries are multiplied with it.
/// A list of n targets costs n * n scattered additions over all rows, which is why long ones are
/// worth the dense form.
class SparseCosine final : public SparseSimilarity {
 public:
  SparseCosine(std::vector<FeatureColumns> parts, int threads)
      : inverse_lengths_(parts.front().squared_lengths.size()) {
    for (std::size_t target = 0; target < size(); ++target) {
      double squares = 0;
      for (const FeatureColumns& part : parts) squares += part.squared_lengths[target];
      inverse_lengths_[target] = squares > 0 ? static_cast<float>(1 / std::sqrt(squares)) : 0;
    }

    const std::vector<SparseRow> common = all_columns(parts, &FeatureColumns::common);
    tiles_.resize((common.size() + kTileFeatures - 1) / kTileFeatures);
    parallel_blocks(common.size(), kTileFeatures, threads,
                    [&](std::size_t begin, std::size_t end, int /*worker*/) {
                      tiles_[begin / kTileFeatures] =
                          SparseRows::transpose({&common[begin], end - begin}, size(), 1);
                    });

    rare_by_feature_ = all_columns(parts, &FeatureColumns::rare);
    for (FeatureColumns& part : parts) rare_storage_.push_back(std::move(part.rare));
    parts.clear();
    rare_by_target_ = SparseRows::transpose(rare_by_feature_, size(), threads);
  }

  std::size_t size() const override { return inverse_lengths_.size(); }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t first = 0; first < rows.size(); first += kBlockRows) {
      set_common_products(rows.subspan(first, std::min(kBlockRows, rows.size() - first)),
                          scores.data() + first * size());
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      float* const row = scores.data() + i * size();
      add_rare_products(rows[i], row);
      const float inverse_length = inverse_lengths_[rows[i]];
      for (std::size_t b = 0; b < size(); ++b) row[b] *= inverse_length * inverse_lengths_[b];
    }
  }

  std::vector<SparseEntry> unit_vector(TargetIndex target) const override {
    std::vector<SparseEntry> entries;
    for (std::uint32_t tile = 0; tile <= tiles_.size(); ++tile) {
      const auto first = static_cast<std::uint32_t>(tile * kTileFeatures);
      for (const auto [feature, weight] :
           (tile < tiles_.size() ? tiles_[tile] : rare_by_target_)[target]) {
        entries.push_back({first + feature, weight * inverse_lengths_[target]});
      }
    }
    return entries;
  }

 private:
  void set_common_products(std::span<const TargetIndex> rows, float* scores) const {
    DenseRows block(kTileFeatures, kBlockRows);
    DenseRows sums(size(), kBlockRows);
    for (const SparseRows& tile : tiles_) {
      std::fill_n(block[0], kTileFeatures * kBlockRows, 0.0F);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        for (const auto [feature, weight] : tile[rows[i]]) block[feature][i] = weight;
      }
      HWY_DYNAMIC_DISPATCH(multiply_tile)(tile, block[0], sums[0]);
    }
    for (std::size_t b = 0; b < size(); ++b) {
      for (std::size_t i = 0; i < rows.size(); ++i) scores[i * size() + b] = sums[b][i];
    }
  }

  void add_rare_products(TargetIndex target, float* scores) const {
    constexpr std::size_t kAhead = 8;
    const SparseRow features = rare_by_target_[target];
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (i + 2 * kAhead < features.size()) {
        __builtin_prefetch(&rare_by_feature_[features[i + 2 * kAhead].index]);
        __builtin_prefetch(rare_by_feature_[features[i + kAhead].index].data());
      }
      const auto [feature, weight] = features[i];
      for (const auto [other, value] : rare_by_feature_[feature]) scores[other] += weight * value;
    }
  }

  std::vector<float> inverse_lengths_;
  std::vector<SparseRows> tiles_;  ///< Each has a row a target, over kTileFeatures common features.
  SparseRows rare_by_target_;
  std::vector<SparseRow> rare_by_feature_;  ///< Views of `rare_storage_`.
  std::vector<SparseRows> rare_storage_;
};

}  // namespace

void FeatureColumns::add(SparseRow weights) {
  for (const auto [target, weight] : weights) squared_lengths[target] += double{weight} * weight;
  if (weights.size() < 2) return;
  (weights.size() * kCommonShare >= squared_lengths.size() ? common : rare).add_row(weights);
}

std::unique_ptr<SparseSimilarity> sparse_cosine(std::vector<FeatureColumns> parts, int threads) {
  return std::make_unique<SparseCosine>(std::move(parts), threads);
}

}  // namespace pds
#endif
